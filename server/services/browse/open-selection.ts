import type { Db } from '@/server/db/types'
import { samplesWhere, type Selection } from '../views/sample-filter'
import { currentIndex } from './current-index'
import type { IndexFilter, SampleIndex } from './sample-index'

/** The dataset's index, and the selection's filter in its terms. */
export async function openSelection(
  db: Db,
  { dataset, filter: { image, seed, ...filter } }: Selection,
): Promise<{ index: SampleIndex; filter: IndexFilter }> {
  const where = await samplesWhere(db, { dataset, filter: { image, seed, ids: filter.ids } })
  if (image || seed) {
    filter.ids = (await db.sample.findMany({ where, select: { id: true } })).map(({ id }) => id)
  }
  return { index: await currentIndex(db, where.datasetId), filter }
}
