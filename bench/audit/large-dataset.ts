// Importing 250,000 traces would take far longer than all that is measured, so rows are copied in SQL.
import { randomUUID } from 'node:crypto'
import path from 'node:path'
import pLimit from 'p-limit'
import sharp from 'sharp'
import { seededRandom } from '@/core/random'
import { errorTypeSchema } from '@/core/review/review'
import { importPath } from '@/server/services/import/import'
import { settleSamples } from '@/server/services/settle'
import type { Workbench } from '@/server/workbench'
import { writeCorpus } from '../workbench/corpus'

/** The samples that are imported, and of which all others are copies. */
const ORIGINALS = 1250
const SAMPLES_A_FIGURE = 20
const REVIEWED_SHARE = 0.1
const [WIDTH, HEIGHT] = [480, 360]

/** Grey boxes on white, unlike those of any other number. */
export function figureNumbered(seed: number, number: number): Promise<Buffer> {
  const random = seededRandom('figure', seed, number)
  const pixels = Buffer.alloc(WIDTH * HEIGHT, 255)
  for (let box = 0; box < 25; box++) {
    const [left, top, grey] = [random.int(20, 380), random.int(20, 260), random.int(0, 200)]
    const [right, bottom] = [left + random.int(2, 80), top + random.int(2, 80)]
    for (let y = top; y < bottom; y++) pixels.fill(grey, y * WIDTH + left, y * WIDTH + right)
  }
  const raw = { width: WIDTH, height: HEIGHT, channels: 1 } as const
  return sharp(pixels, { raw }).toColourspace('b-w').png({ compressionLevel: 1 }).toBuffer()
}

async function addReviews({ db }: Workbench, seed: number) {
  const random = seededRandom('reviews', seed)
  const samples = await db.sample.findMany({ where: { verdict: 'accepted' } })
  const chosen = random.shuffled(samples).slice(0, ORIGINALS * REVIEWED_SHARE)
  const data = chosen.map(({ id: sampleId, currentAttemptId, answer }) => ({
    id: randomUUID(),
    sampleId,
    attemptId: currentAttemptId!,
    answer,
    reviewer: random.pick(['first', 'second', 'third']),
    ...(random.chance(0.1)
      ? { decision: 'reject', errorType: random.pick(errorTypeSchema.options) }
      : { decision: 'accept' }),
  }))
  await db.review.createMany({ data })
  await db.$transaction((tx) =>
    settleSamples(
      tx,
      chosen.map(({ id }) => id),
    ),
  )
}

/** SQL that copies a table's rows, with other values in some columns. Null is the default. */
async function copying(
  { db }: Workbench,
  table: string,
  id: string,
  changed: Record<string, string | null>,
) {
  const all = await db.$queryRaw<{ name: string }[]>`
    SELECT column_name::text AS name FROM information_schema.columns
    WHERE table_name = ${table} AND is_generated = 'NEVER'`
  const names = all.map(({ name }) => name).filter((name) => changed[name] !== null)
  return `INSERT INTO "${table}" (${names.map((name) => `"${name}"`)})
    SELECT ${names.map((name) => changed[name] ?? `"${name}"`)}
    FROM "${table}" WHERE "${id}" <= least(${ORIGINALS}, $2::int - $1::int)`
}

/** Fills an empty database. Only the originals have traces, so nothing measured can rest on reading one. */
export async function addLargeDataset(wb: Workbench, dataset: string, count: number, seed: number) {
  const { db } = wb
  const folder = path.join(wb.env.home, 'corpus')
  await writeCorpus(folder, { count: Math.min(count, ORIGINALS), seed, images: 25 })
  await importPath(wb, { path: folder, dataset })
  await addReviews(wb, seed)

  const moved = (...names: string[]) =>
    Object.fromEntries(names.map((name) => [name, `"${name}" + $1::int`]))
  const figures = Math.ceil(count / SAMPLES_A_FIGURE)
  const limit = pLimit(8)
  const hashes = await limit.map(
    Array.from({ length: figures }).keys(),
    async (number) => (await wb.images.put(await figureNumbered(seed, number))).hash,
  )
  await db.$executeRaw`
    CREATE TABLE figures AS SELECT hash, n::int - 1 AS number FROM unnest(${hashes}::text[]) WITH ORDINALITY t (hash, n)`
  await db.$executeRaw`CREATE INDEX ON figures (number)`
  const images = (id: string) =>
    `ARRAY(SELECT hash FROM figures WHERE number = (${id} - 1) / ${SAMPLES_A_FIGURE})`
  await db.$executeRawUnsafe(`UPDATE "Seed" SET images = ${images('id')}`)

  // Each copy takes its topics from other originals, so that few samples are alike in all things.
  const topic = `(SELECT topic FROM "Sample" other WHERE other.id = 1 + ("Sample".id + $1::int / ${ORIGINALS}) % ${ORIGINALS})`
  const copy = `WITH
    seeds AS (${await copying(wb, 'Seed', 'id', { ...moved('id'), key: 'md5(key || $1::int)', images: images('id + $1::int') })}),
    samples AS (${await copying(wb, 'Sample', 'id', { ...moved('id', 'seedId', 'currentAttemptId'), topic })}),
    attempts AS (${await copying(wb, 'Attempt', 'id', moved('id', 'sampleId'))})
    ${await copying(wb, 'Review', 'sampleId', { ...moved('sampleId', 'attemptId'), id: 'gen_random_uuid()', sequence: null })}`
  for (let done = ORIGINALS; done < count; done += ORIGINALS)
    await db.$executeRawUnsafe(copy, done, count)
  await db.$executeRaw`SELECT setval(pg_get_serial_sequence('"Seed"', 'id'), ${count}::int)`
  await db.$executeRaw`ANALYZE`
  return { figures }
}
