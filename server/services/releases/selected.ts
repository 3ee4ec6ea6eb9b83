import type { Prisma } from '@/server/db/generated/client'
import type { Db, Tx } from '@/server/db/types'
import { findDataset } from '../datasets'
import { samplesWhere, selectionSchema, type Selection } from '../views/sample-filter'

/** The samples that an export or a release starts from. */
export interface Selected {
  dataset: { id: number; name: string }
  /** Null where the whole dataset is selected. */
  where: Prisma.SampleWhereInput | null
}

export async function selectedOf(db: Db, name: string, selection?: Selection): Promise<Selected> {
  const dataset = await findDataset(db, name)
  if (!selection) return { dataset, where: null }
  const where = await samplesWhere(db, { ...selection, dataset: name })
  const whole = await samplesWhere(db, selectionSchema.parse({ dataset: name, filter: {} }))
  return { dataset, where: JSON.stringify(where) === JSON.stringify(whole) ? null : where }
}

export const PAGE = 1000

const page = { select: { id: true }, orderBy: { id: 'asc' }, take: PAGE } as const

export async function sampleIdsAfter(db: Db | Tx, where: Prisma.SampleWhereInput, gt: number) {
  const samples = await db.sample.findMany({ ...page, where: { AND: [where, { id: { gt } }] } })
  return samples.map(({ id }) => id)
}

/** The seeds of the selected samples. */
export async function seedIdsAfter(db: Db, where: Prisma.SampleWhereInput, gt: number) {
  const seeds = await db.seed.findMany({ ...page, where: { id: { gt }, samples: { some: where } } })
  return seeds.map(({ id }) => id)
}

/** Seeds that a whole dataset's export might be expected to hold, as a reason and a count. */
export async function unrunSeeds(db: Db, { dataset, where }: Selected): Promise<[string, number]> {
  const unrun = { datasetId: dataset.id, samples: { none: {} } }
  const count = where ? 0 : await db.seed.count({ where: unrun })
  return ['A seed with no sample yet; run verify or evolve first.', count]
}
