import { z } from 'zod'
import { sampleFilterSchema } from '@/core/browse/filter'
import { currentIndex, type Stores } from './current-index'
import type { Indexed } from './follower'
import type { IndexFilter } from './sample-index'

/** Some of a dataset's samples: a list, a count, a review queue, a re-run or an export. */
export const selectionSchema = z.object({ dataset: z.string(), filter: sampleFilterSchema })
export type Selection = z.infer<typeof selectionSchema>

/**
 * The dataset's index, and the selection's filter in its terms.
 * @param enough where only so many are wanted, in the order of ids, the index may be unfinished
 */
export async function openSelection(
  wb: Stores,
  { dataset, filter: { image, seed, ...filter } }: Selection,
  enough?: number,
): Promise<Indexed & { filter: IndexFilter }> {
  if (image || seed) {
    const where = {
      seedId: seed,
      seed: image ? { images: { has: image } } : undefined,
      id: filter.ids && { in: filter.ids },
    }
    filter.ids = (await wb.db.sample.findMany({ where, select: { id: true } })).map(({ id }) => id)
  }
  const indexed = await currentIndex(
    wb,
    dataset,
    (index) => enough !== undefined && index.select(filter, enough).length >= enough,
  )
  return { ...indexed, filter }
}

/** The samples that the list shows now, in the order of their ids. */
export async function selectedIds(wb: Stores, selection: Selection) {
  const { datasetId, policy, index, filter } = await openSelection(wb, selection)
  return { datasetId, policy, ids: index.idsOf(index.select(filter)) }
}
