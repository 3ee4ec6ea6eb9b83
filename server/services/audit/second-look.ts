import { secondLookSchema } from '@/core/review/review'
import type { Db } from '@/server/db/types'
import { factsOf } from './facts'

/** How many samples carry each flag of the second look, and still wait for a review. */
export async function secondLookCounts(db: Db, dataset: string) {
  const tally = (await factsOf(db, dataset)).tally()
  return secondLookSchema.options.map((flag) => ({
    flag,
    samples: tally.reduce((sum, [{ flags }, count]) => sum + (flags.includes(flag) ? count : 0), 0),
  }))
}
