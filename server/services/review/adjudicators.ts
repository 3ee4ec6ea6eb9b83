import type { Db, Tx } from '@/server/db/types'

/** Whoever has been away for longer is not waited for. */
const AT_WORK_MS = 7 * 24 * 3_600_000

/** Those who could rule on a dispute in this dataset. */
export async function adjudicatorsOf(db: Db | Tx, datasetId: number): Promise<string[]> {
  const since = new Date(Date.now() - AT_WORK_MS)
  const atWork = await db.review.groupBy({
    by: ['reviewer'],
    where: { createdAt: { gt: since }, sample: { datasetId } },
  })
  return atWork.map(({ reviewer }) => reviewer)
}

/** A party to a dispute rules on it only where nobody else could. */
export const mayRule = (
  reviewer: string,
  parties: readonly string[],
  adjudicators: readonly string[],
): boolean => !parties.includes(reviewer) || adjudicators.every((name) => parties.includes(name))
