import type { Db } from '@/server/db/types'
import type { Stores } from '../browse/current-index'
import { selectedIds, type Selection } from '../browse/selection'
import { findDataset } from '../datasets'

/** The samples that an export or a release starts from. */
export interface Selected {
  dataset: { id: number; name: string }
  /** Those that the filter listed at the start, in order. Null where the whole dataset is selected. */
  ids: number[] | null
}

export async function selectedOf(
  wb: Stores,
  name: string,
  selection?: Selection,
): Promise<Selected> {
  const dataset = await findDataset(wb.db, name)
  const isWhole = Object.values(selection?.filter ?? {}).every((v) => v === undefined || v === '')
  if (!selection || isWhole) return { dataset, ids: null }
  return { dataset, ids: (await selectedIds(wb, { ...selection, dataset: name })).ids }
}

export const PAGE = 1000

export function idsAfter(ids: readonly number[], gt: number): number[] {
  const start = ids.findIndex((id) => id > gt)
  return start < 0 ? [] : ids.slice(start, start + PAGE)
}

async function sampleIdsAfter(db: Db, { dataset, ids }: Selected, gt: number) {
  if (ids) return idsAfter(ids, gt)
  const samples = await db.sample.findMany({
    where: { datasetId: dataset.id, id: { gt } },
    select: { id: true },
    orderBy: { id: 'asc' },
    take: PAGE,
  })
  return samples.map(({ id }) => id)
}

/** The selected samples' ids in order, a page at a time. */
export async function* idPages(db: Db, selected: Selected): AsyncGenerator<number[]> {
  const after = (id: number) => sampleIdsAfter(db, selected, id)
  for (let ids = await after(0); ids.length > 0; ids = await after(ids.at(-1)!)) yield ids
}

/** The seeds of these samples, in order. */
export async function seedIdsOf(db: Db, sampleIds: number[]): Promise<number[]> {
  const [{ ids }] = await db.$queryRaw<[{ ids: number[] }]>`
    SELECT ARRAY(SELECT DISTINCT "seedId" FROM "Sample"
      WHERE id = ANY(${sampleIds}::int[]) ORDER BY 1) AS ids`
  return ids
}

/** Seeds that a whole dataset's export might be expected to hold, as a reason and a count. */
export async function unrunSeeds(db: Db, { dataset, ids }: Selected): Promise<[string, number]> {
  const unrun = { datasetId: dataset.id, samples: { none: {} } }
  const count = ids ? 0 : await db.seed.count({ where: unrun })
  return ['A seed with no sample yet; run verify or evolve first.', count]
}
