import { secondLookSchema } from '@/core/review/review'
import type { Stores } from '../browse/current-index'
import { countSamples } from '../views/sample-list'

/** How many samples carry each flag of the second look, and still wait for a review. */
export const secondLookCounts = (wb: Stores, dataset: string) =>
  Promise.all(
    secondLookSchema.options.map(async (flag) => {
      const samples = await countSamples(wb, { dataset, filter: { flag, reviewed: 'no' } })
      return { flag, samples }
    }),
  )
