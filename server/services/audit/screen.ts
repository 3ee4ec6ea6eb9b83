import pLimit from 'p-limit'
import { questionIndex } from '@/core/audit/question-index'
import { isCopy, PRINT_VERSION, printOf, wordsOf } from '@/server/duplicates/figure-print'
import { nullIfMissing } from '@/server/images/errors'
import type { Workbench } from '@/server/workbench'
import { alignHolds } from './holds'

const IMAGES_AT_ONCE = 4
const PAGE = 500

const select = { id: true, question: true, images: true } as const

/** Prints are stored, so that each image is decoded once. One whose file is lost has none. */
async function printsOf({ db, images }: Workbench, hashes: string[]) {
  const version = PRINT_VERSION
  const stored = await db.$queryRaw<{ hash: string; bits: Uint8Array }[]>`
    SELECT hash, bits FROM "ImageSketch" WHERE hash = ANY(${hashes}::text[]) AND version = ${version}`
  const known = new Set(stored.map(({ hash }) => hash))
  const made = await pLimit(IMAGES_AT_ONCE).map(
    hashes.filter((hash) => !known.has(hash)),
    async (hash) => {
      const bytes = await images.get(hash).catch(nullIfMissing)
      return bytes ? [{ hash, version, bits: await printOf(bytes) }] : []
    },
  )
  const fresh = made.flat()
  if (fresh.length > 0) await db.imageSketch.createMany({ data: fresh, skipDuplicates: true })
  return new Map([...stored, ...fresh].map(({ hash, bits }) => [hash, wordsOf(bits)]))
}

async function benchmarkIndex(wb: Workbench, datasetId: number) {
  const seeds = await wb.db.seed.findMany({ where: { datasetId }, select, orderBy: { id: 'asc' } })
  const seedOf = new Map(
    seeds.flatMap(({ id, images }) => images.map((hash) => [hash, id] as const)),
  )
  const hashes = [...seedOf.keys()]
  const figures: { id: number; print: Int32Array }[] = []
  for (let at = 0; at < hashes.length; at += PAGE) {
    for (const [hash, print] of await printsOf(wb, hashes.slice(at, at + PAGE))) {
      figures.push({ id: seedOf.get(hash)!, print })
    }
  }
  figures.sort((a, b) => a.id - b.id)
  return {
    asking: questionIndex(seeds),
    showing: (print: Int32Array) =>
      figures.filter((one) => isCopy(print, one.print)).map(({ id }) => id),
  }
}

export interface Screened {
  sampleId: number
  seedId: number
  question: string
}

/**
 * Gives a function that compares samples with every other benchmark, records the hits, and holds
 * and names the samples that must stay out. Releases call it on their own rows, so none rests on an old check.
 */
export async function screening(wb: Workbench, datasetId: number) {
  const { db } = wb
  const indexes: Awaited<ReturnType<typeof benchmarkIndex>>[] = []
  for (const other of await db.benchmark.findMany({ where: { datasetId: { not: datasetId } } })) {
    indexes.push(await benchmarkIndex(wb, other.datasetId))
  }
  const asking = (question: string) => indexes.flatMap((index) => index.asking(question))

  return async (samples: readonly Screened[]): Promise<Set<number>> => {
    if (indexes.length === 0) return new Set()
    const seedIds = [...new Set(samples.map(({ seedId }) => seedId))]
    const seeds = await db.seed.findMany({ where: { id: { in: seedIds } }, select })
    const prints = await printsOf(wb, [...new Set(seeds.flatMap(({ images }) => images))])
    const showing = new Map(
      [...prints].map(([hash, print]) => [hash, indexes.flatMap((index) => index.showing(print))]),
    )
    const hits = (seedId: number, sampleId: number, shares: string, ids: number[]) =>
      ids.map((benchmarkSeedId) => ({ seedId, sampleId, benchmarkSeedId, shares }))
    const asked = new Set(seeds.map(({ id, question }) => `${id} ${question}`))
    const data = [
      ...seeds.flatMap(({ id, question, images }) => [
        ...hits(
          id,
          0,
          'image',
          images.flatMap((hash) => showing.get(hash) ?? []),
        ),
        ...hits(id, 0, 'question', asking(question)),
      ]),
      ...samples
        .filter(({ seedId, question }) => !asked.has(`${seedId} ${question}`))
        .flatMap(({ seedId, sampleId, question }) =>
          hits(seedId, sampleId, 'question', asking(question)),
        ),
    ]
    if (data.length > 0) await db.benchmarkHit.createMany({ data, skipDuplicates: true })

    const recorded = await db.$queryRaw<{ seedId: number }[]>`
      SELECT DISTINCT "seedId" FROM "BenchmarkHit" WHERE "seedId" = ANY(${seedIds}::int[])`
    const hit = await alignHolds(
      db,
      recorded.map(({ seedId }) => seedId),
    )
    return new Set(samples.map(({ sampleId }) => sampleId).filter((id) => hit.has(id)))
  }
}
