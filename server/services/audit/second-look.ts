import { secondLookSchema } from '@/core/review/review'
import type { Db } from '@/server/db/types'
import { samplesWhere } from '../views/sample-filter'

/** How many samples carry each flag of the second look, and still wait for a review. */
export const secondLookCounts = (db: Db, dataset: string) =>
  Promise.all(
    secondLookSchema.options.map(async (flag) => {
      const where = await samplesWhere(db, { dataset, filter: { flag, reviewed: 'no' } })
      return { flag, samples: await db.sample.count({ where }) }
    }),
  )
