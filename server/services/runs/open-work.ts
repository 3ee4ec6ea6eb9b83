import { contractKinds, hasChecker, type Contract } from '@/core/answers'
import { launchRequestSchema, type Launch, type LaunchRequest } from '@/core/run-settings'
import { containing } from '@/server/db/containing'
import type { Prisma } from '@/server/db/generated/client'
import type { Db, Tx } from '@/server/db/types'
import type { Workbench } from '@/server/workbench'
import { findDataset } from '../datasets'
import { SEED_QUESTION } from '../settle'
import type { TaskKind } from './tasks'

// Work is open if no unfinished run has it and, unless `again` is set, no run has finished it.

const selectionSchema = launchRequestSchema.pick({
  dataset: true,
  mode: true,
  from: true,
  seeds: true,
  again: true,
  band: true,
})
type Selection = Pick<Launch, keyof typeof selectionSchema.shape>

const liveRun = { state: { in: ['running', 'paused'] } }

const takenAs = (kind: TaskKind, again: boolean): Prisma.TaskWhereInput => ({
  kind,
  OR: [{ state: 'pending', run: liveRun }, ...(again ? [] : [{ state: 'done' }])],
})

function chosenSeeds({ ids, search, form }: Selection['seeds']): Prisma.SeedWhereInput {
  return {
    ...(ids && { id: { in: ids } }),
    ...(search && { OR: [{ question: containing(search) }, { sourceId: containing(search) }] }),
    ...(form && { choices: { isEmpty: form === 'open' } }),
  }
}

function openSeeds({ mode, again }: Selection): Prisma.SeedWhereInput {
  if (mode === 'calibrate') return { answer: { not: null }, missingImages: { isEmpty: true } }
  if (mode === 'evolve')
    return { tasks: { none: { ...takenAs('evolution', again), sampleId: null } } }
  const taken = [
    { attempts: { some: { verdict: 'pending', run: liveRun } } },
    ...(again ? [] : [{ verdict: { in: ['accepted', 'rejected'] } }]),
  ]
  return { samples: { none: { key: SEED_QUESTION, OR: taken } } }
}

const uncheckable = contractKinds.filter((kind) => !hasChecker({ kind } as Contract))

function openSamples({ mode, again, band }: Selection): Prisma.SampleWhereInput {
  if (mode === 'evolve') {
    const admitted = [{ passRate: null }, { passRate: { gt: band.min, lt: band.max } }]
    return { tasks: { none: takenAs('evolution', again) }, OR: admitted }
  }
  return {
    tasks: { none: takenAs('rollouts', true) },
    NOT: uncheckable.map((kind) => ({ contract: { path: ['kind'], equals: kind } })),
    ...(!again && { passRate: null }),
  }
}

export const takesSamples = ({ mode, from }: Pick<Selection, 'mode' | 'from'>): boolean =>
  mode === 'rollouts' || (mode === 'evolve' && from === 'samples')

/** The ids of the open seeds or samples, in the order to take them. `among` narrows the search. */
export async function openWork(
  db: Db | Tx,
  datasetId: number,
  selection: Selection,
  among?: number[],
): Promise<number[]> {
  const scope = { datasetId, ...(among && { id: { in: among } }) }
  const seeds = chosenSeeds(selection.seeds)
  const rows = takesSamples(selection)
    ? await db.sample.findMany({
        where: { ...scope, state: 'in', seed: seeds, ...openSamples(selection) },
        select: { id: true },
        orderBy: [{ priority: { sort: 'desc', nulls: 'last' } }, { id: 'asc' }],
      })
    : await db.seed.findMany({
        where: { ...scope, AND: [seeds, openSeeds(selection)] },
        select: { id: true },
        orderBy: { id: 'asc' },
      })
  return rows.map(({ id }) => id)
}

export async function countOpenWork(
  { db }: Workbench,
  request: Pick<LaunchRequest, keyof Selection>,
): Promise<number> {
  const selection = selectionSchema.parse(request)
  return (await openWork(db, (await findDataset(db, selection.dataset)).id, selection)).length
}

/** Why a launch has nothing to take. */
export function nothingOpen(selection: Pick<Selection, 'mode' | 'from'>): string {
  if (selection.mode === 'calibrate') return 'No seed here has a known answer to calibrate on.'
  const verb = selection.mode === 'rollouts' ? 'roll out' : selection.mode
  return takesSamples(selection)
    ? `No sample is left to ${verb}: it takes those that are in, and that no run has taken.`
    : `No seed is left to ${verb}: each that was chosen is finished or belongs to an unfinished run.`
}
