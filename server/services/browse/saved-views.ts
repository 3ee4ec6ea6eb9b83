import { z } from 'zod'
import { viewSchema } from '@/core/browse/filter'
import { storable } from '@/core/storable'
import type { Workbench } from '@/server/workbench'
import { findDataset } from '../datasets'

const storedSchema = viewSchema.extend({ version: z.literal(1) })

export const viewNameSchema = z.object({
  dataset: z.string(),
  name: z.string().overwrite(storable).trim().min(1, 'Give the view a name.').max(80),
})
export const namedViewSchema = viewNameSchema.extend({ view: viewSchema })

export async function savedViews({ db }: Workbench, dataset: string) {
  const where = { datasetId: (await findDataset(db, dataset)).id }
  const rows = await db.savedView.findMany({ where, orderBy: { name: 'asc' } })
  return rows.map(({ name, view }) => ({ name, view: viewSchema.parse(storedSchema.parse(view)) }))
}

/** Replaces any view of that name. */
export async function saveView(
  { db }: Workbench,
  { dataset, name, view }: z.infer<typeof namedViewSchema>,
): Promise<void> {
  const key = { datasetId: (await findDataset(db, dataset)).id, name }
  const stored = { view: { version: 1, ...view } }
  await db.savedView.upsert({
    where: { datasetId_name: key },
    create: { ...key, ...stored },
    update: stored,
  })
}

export async function deleteView(
  { db }: Workbench,
  { dataset, name }: z.infer<typeof viewNameSchema>,
): Promise<void> {
  await db.savedView.deleteMany({ where: { datasetId: (await findDataset(db, dataset)).id, name } })
}
