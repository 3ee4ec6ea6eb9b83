import { LRUCache } from 'lru-cache'
import type { Band } from '@/core/curriculum/band'
import type { Db } from '@/server/db/types'
import { operatorYields, type OperatorYield } from '@/server/services/runs/operator-yields'

export type YieldsOn = (
  datasetId: number,
  route: string,
) => Promise<Record<string, { tried: number; paid: number }>>

/** Counting passes over the whole dataset, so a count is kept for twenty times as long as it took. */
export function recentYields(db: Db, band: Band): YieldsOn {
  const counts = new LRUCache<number, OperatorYield[]>({
    max: 1,
    ttl: 1000,
    async fetchMethod(datasetId, _, { options }) {
      const started = performance.now()
      const yields = await operatorYields(db, datasetId, band)
      options.ttl = Math.ceil(20 * (performance.now() - started))
      return yields
    },
  })
  return async (datasetId, route) =>
    Object.fromEntries(
      (await counts.forceFetch(datasetId))
        .filter((row) => row.route === route)
        .map(({ operator, tried, paid }) => [operator, { tried, paid }]),
    )
}
