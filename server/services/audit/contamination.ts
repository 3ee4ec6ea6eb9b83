import { InputError } from '@/core/errors'
import type { Db } from '@/server/db/types'
import type { Workbench } from '@/server/workbench'
import { findDataset } from '../datasets'
import type { Reviewing } from '../review/blind'
import { alignHolds } from './holds'
import { hasOpenHit } from './open-hits'
import { screening, type Screened } from './screen'

const PAGE = 500
const LISTED = 20

export async function markBenchmark(db: Db, dataset: string, isBenchmark: boolean): Promise<void> {
  const data = { datasetId: (await findDataset(db, dataset)).id }
  if (isBenchmark) await db.benchmark.createMany({ data, skipDuplicates: true })
  else await db.benchmark.deleteMany({ where: data })
  const hits = await db.$queryRaw<{ seedId: number }[]>`
    SELECT DISTINCT "seedId" FROM "BenchmarkHit"
    WHERE (SELECT "datasetId" FROM "Seed" WHERE id = "benchmarkSeedId") = ${data.datasetId}`
  await alignHolds(
    db,
    hits.map(({ seedId }) => seedId),
  )
}

/** So that a seed set can be checked before its evolution is paid for. */
async function checkUnrunSeeds(
  db: Db,
  datasetId: number,
  screen: Awaited<ReturnType<typeof screening>>,
  signal?: AbortSignal,
) {
  const counts = { seeds: 0, barredSeeds: 0 }
  for (let after = 0; ;) {
    const page = await db.$queryRaw<Screened[]>`
      SELECT 0 AS "sampleId", id AS "seedId", question FROM "Seed" seed
      WHERE "datasetId" = ${datasetId} AND id > ${after}
        AND NOT EXISTS (SELECT FROM "Sample" WHERE "seedId" = seed.id)
      ORDER BY id LIMIT ${PAGE}`
    if (page.length === 0) return counts
    after = page.at(-1)!.seedId
    await screen(page)
    const [{ hit }] = await db.$queryRaw<[{ hit: number }]>`
      SELECT count(*)::int AS hit
      FROM (SELECT 0 AS id, unnest(${page.map(({ seedId }) => seedId)}::int[]) AS "seedId") s
      WHERE ${hasOpenHit}`
    counts.seeds += page.length
    counts.barredSeeds += hit
    signal?.throwIfAborted()
  }
}

/** Compares every sample, and every seed that has none, with the benchmarks, and counts those that must stay out. */
export async function checkContamination(
  wb: Workbench,
  dataset: string,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?(samples: number): void } = {},
) {
  const { id: datasetId } = await findDataset(wb.db, dataset)
  // "No sample matches" would read as a clean bill.
  if ((await wb.db.benchmark.count({ where: { datasetId: { not: datasetId } } })) === 0) {
    throw new InputError(
      'No other dataset is marked as a benchmark, so there is nothing to compare.',
    )
  }
  const screen = await screening(wb, datasetId)
  const counts = {
    samples: 0,
    barred: 0,
    ...(await checkUnrunSeeds(wb.db, datasetId, screen, signal)),
  }
  for (let after = 0; ;) {
    const page = await wb.db.$queryRaw<Screened[]>`
      SELECT id AS "sampleId", "seedId", question FROM "Sample"
      WHERE "datasetId" = ${datasetId} AND id > ${after} ORDER BY id LIMIT ${PAGE}`
    if (page.length === 0) return counts
    after = page.at(-1)!.sampleId
    counts.samples += page.length
    counts.barred += (await screen(page)).size
    signal?.throwIfAborted()
    onProgress?.(counts.samples)
  }
}

interface Side {
  title: string
  question: string
  images: string[]
}

interface Pair {
  id: number
  shares: string
  isSame: boolean | null
  ours: Side
  theirs: Side
  /** How many there are with those not listed. */
  total: number
}

/** The other datasets, and this one's first unresolved hits or its latest resolved ones. */
export async function contaminationOf(
  db: Db,
  { dataset, resolved }: { dataset: string; resolved: boolean },
  most: number | null = LISTED,
) {
  const { id: datasetId } = await findDataset(db, dataset)
  const others = await db.$queryRaw<{ name: string; isBenchmark: boolean }[]>`
    SELECT name, id IN (SELECT "datasetId" FROM "Benchmark") AS "isBenchmark"
    FROM "Dataset" WHERE id <> ${datasetId} ORDER BY name`
  const pairs = await db.$queryRaw<Pair[]>`
    SELECT hit.id, shares, "isSame", count(*) OVER ()::int AS total,
      json_build_object('title', ours."sourceId", 'images', ours.images, 'question',
        coalesce((SELECT question FROM "Sample" WHERE id = hit."sampleId"), ours.question)) AS ours,
      json_build_object('title', name || ' · ' || theirs."sourceId", 'images', theirs.images,
        'question', theirs.question) AS theirs
    FROM "BenchmarkHit" hit
    JOIN "Seed" ours ON ours.id = hit."seedId" JOIN "Seed" theirs ON theirs.id = "benchmarkSeedId"
    JOIN "Benchmark" ON "Benchmark"."datasetId" = theirs."datasetId"
    JOIN "Dataset" ON "Dataset".id = theirs."datasetId"
    WHERE ours."datasetId" = ${datasetId} AND ("isSame" IS NOT NULL) = ${resolved}
    ORDER BY CASE WHEN ${resolved} THEN -hit.id ELSE hit.id END LIMIT ${most}::int`
  return { others, pairs }
}

/** Only "not the same" lets the samples back in. */
export async function resolveHit(
  { db, reviewer }: Pick<Reviewing, 'db' | 'reviewer'>,
  { id, isSame }: { id: number; isSame: boolean },
) {
  const [hit] = await db.benchmarkHit.updateManyAndReturn({
    where: { id },
    data: { isSame, resolvedBy: reviewer },
  })
  if (!hit) throw new InputError(`There is no pair ${id}.`)
  await alignHolds(db, [hit.seedId])
}
