import type { Doubt, State } from '@/core/review/review'
import { Prisma } from '@/server/db/generated/client'
import type { Tx } from '@/server/db/types'

export const BENCHMARK_HIT = 'benchmark-hit' satisfies Doubt

/** Whether a sample `s` has a hit on a marked benchmark that nobody has found different. */
export const hasOpenHit = Prisma.sql`EXISTS (
  SELECT FROM "BenchmarkHit" hit
  WHERE hit."seedId" = s."seedId" AND hit."sampleId" IN (0, s.id) AND hit."isSame" IS NOT FALSE
    AND (SELECT "datasetId" FROM "Seed" WHERE id = hit."benchmarkSeedId")
      IN (SELECT "datasetId" FROM "Benchmark"))`

/** Gives a function that adds its hit to a sample's standing. No review settles that doubt. */
export async function benchmarkHolds(tx: Tx, ids: readonly number[]) {
  const rows = await tx.$queryRaw<{ id: number }[]>`
    SELECT id FROM "Sample" s
    WHERE EXISTS (SELECT FROM "Benchmark") AND id = ANY(${ids}::int[]) AND ${hasOpenHit}`
  const hit = new Set(rows.map(({ id }) => id))
  return <Row extends { id: number; state: State; doubts: Doubt[] }>(row: Row): Row =>
    hit.has(row.id)
      ? {
          ...row,
          state: row.state === 'in' ? 'held' : row.state,
          doubts: [...row.doubts, BENCHMARK_HIT],
        }
      : row
}
