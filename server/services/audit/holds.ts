import type { Db } from '@/server/db/types'
import { settleSamples } from '../settle'
import { BENCHMARK_HIT, hasOpenHit } from './open-hits'

const PAGE = 200

/** Holds or lets go the samples of these seeds, as their hits now stand. Gives those with an open one. */
export async function alignHolds(db: Db, seedIds: number[]): Promise<Set<number>> {
  const hit = new Set<number>()
  for (let at = 0; at < seedIds.length; at += PAGE) {
    const samples = await db.$queryRaw<{ id: number; isHit: boolean; isHeld: boolean }[]>`
      SELECT id, ${hasOpenHit} AS "isHit", coalesce(${BENCHMARK_HIT} = ANY(doubts), false) AS "isHeld"
      FROM "Sample" s WHERE "seedId" = ANY(${seedIds.slice(at, at + PAGE)}::int[])`
    const stale = samples.filter(({ isHit, isHeld }) => isHit !== isHeld).map(({ id }) => id)
    if (stale.length > 0) await db.$transaction((tx) => settleSamples(tx, stale))
    for (const { id, isHit } of samples) if (isHit) hit.add(id)
  }
  return hit
}
