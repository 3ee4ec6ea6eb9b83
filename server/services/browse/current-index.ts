import { LRUCache } from 'lru-cache'
import type { Pool } from 'pg'
import { datasetNameSchema } from '@/core/dataset-name'
import type { Workbench } from '@/server/workbench'
import { findDataset } from '../datasets'
import { Follower, type Indexed } from './follower'
import type { SampleIndex } from './sample-index'

/** Past this many samples in all, the dataset that was browsed longest ago is forgotten. */
const KEPT_SAMPLES = 500_000
/** An index has a size before it has any sample. */
const LEAST_SIZE = 2000

export type Stores = Pick<Workbench, 'db' | 'pool'>

const followers = new WeakMap<Pool, LRUCache<string, Follower>>()

/** The dataset's index, holding all that any process had committed when it was asked for. */
export async function currentIndex(
  wb: Stores,
  dataset: string,
  isEnough?: (index: SampleIndex) => boolean,
): Promise<Indexed> {
  const name = datasetNameSchema.safeParse(dataset).data ?? ''
  const kept = followers.get(wb.pool) ?? new LRUCache<string, Follower>({ maxSize: KEPT_SAMPLES })
  followers.set(wb.pool, kept)
  const follower = kept.get(name) ?? new Follower(wb.pool, name)
  if (!kept.has(name)) kept.set(name, follower, { size: 1 })
  const indexed = await follower.current(isEnough)
  // The cache takes a size only with a new entry.
  kept.delete(name)
  // This refuses the name, unless the dataset was made just now.
  if (!indexed) return currentIndex(wb, (await findDataset(wb.db, dataset)).name, isEnough)
  kept.set(name, follower, { size: Math.min(KEPT_SAMPLES, indexed.index.size + LEAST_SIZE) })
  return indexed
}

/** Builds the indexes of the datasets that were worked on last, as many as are kept. */
export async function prepareIndexes(wb: Stores): Promise<void> {
  const { rows } = await wb.pool.query<{ name: string; span: number }>(`
    SELECT name, last.id - first.id + 1 AS span FROM "Dataset" d,
      LATERAL (SELECT "datasetId", id FROM "Sample" WHERE "datasetId" >= d.id
        ORDER BY "datasetId", id LIMIT 1) first,
      LATERAL (SELECT id FROM "Sample" WHERE "datasetId" <= d.id
        ORDER BY "datasetId" DESC, id DESC LIMIT 1) last,
      LATERAL (SELECT "changedIn" FROM "Sample" WHERE "datasetId" <= d.id
        ORDER BY "datasetId" DESC, "changedIn" DESC LIMIT 1) written
    WHERE first."datasetId" = d.id ORDER BY written."changedIn" DESC`)
  let held = 0
  for (const { name, span } of rows) {
    // The span of its ids is at least its size, and takes no counting.
    if (held > 0 && held + span + LEAST_SIZE > KEPT_SAMPLES) continue
    held += (await currentIndex(wb, name)).index.size + LEAST_SIZE
  }
}
