import { datasetNameSchema } from '@/core/dataset-name'
import { InputError } from '@/core/errors'
import { verdictSchema, type Verdict } from '@/core/review/review'
import type { Db, Tx } from '@/server/db/types'
import type { Workbench } from '@/server/workbench'

export interface Dataset {
  id: number
  name: string
}

const select = { id: true, name: true } as const

export async function findDataset(db: Db | Tx, name: string): Promise<Dataset> {
  const valid = datasetNameSchema.safeParse(name).data
  const dataset = valid && (await db.dataset.findUnique({ where: { name: valid }, select }))
  if (dataset) return dataset
  const others = await db.dataset.findMany({ select, orderBy: { name: 'asc' }, take: 20 })
  const known = others.map((other) => other.name).join(', ') || 'none yet'
  throw new InputError(`There is no dataset named “${name}”. Datasets: ${known}.`)
}

export async function ensureDataset(db: Db | Tx, name: string): Promise<Dataset> {
  const { data, error } = datasetNameSchema.safeParse(name)
  if (error) throw new InputError(error.issues[0]!.message)
  await db.dataset.createMany({ data: { name: data }, skipDuplicates: true })
  return findDataset(db, data)
}

/** Makes launches and imports on one dataset take turns, so that none takes what another has. */
export async function lockDataset(tx: Tx, id: number): Promise<void> {
  await tx.$executeRaw`SELECT 1 FROM "Dataset" WHERE id = ${id} FOR NO KEY UPDATE`
}

export type VerdictCounts = Record<Verdict, number>

export function countVerdicts(groups: { verdict: string; _count: number }[]): VerdictCounts {
  const counts = { accepted: 0, rejected: 0, failed: 0, pending: 0 }
  for (const { verdict, _count } of groups) counts[verdictSchema.parse(verdict)] += _count
  return counts
}

export interface DatasetStats extends VerdictCounts {
  seeds: number
  samples: number
  reviewed: number
  in: number
  held: number
  simulated: number
}

export async function datasetStats({ db }: Workbench, name: string): Promise<DatasetStats> {
  const where = { datasetId: (await findDataset(db, name)).id }
  const [seeds, groups] = await Promise.all([
    db.seed.count({ where }),
    db.sample.groupBy({ where, by: ['verdict', 'state', 'decision', 'simulated'], _count: true }),
  ])
  const count = (test: (group: (typeof groups)[number]) => boolean) =>
    groups.filter(test).reduce((sum, { _count }) => sum + _count, 0)
  return {
    seeds,
    samples: count(() => true),
    ...countVerdicts(groups),
    reviewed: count(({ decision }) => decision !== null),
    in: count(({ state }) => state === 'in'),
    held: count(({ state }) => state === 'held'),
    simulated: count(({ simulated }) => simulated),
  }
}
