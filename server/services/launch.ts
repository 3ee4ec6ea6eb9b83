import { contractSchema, inferContract } from '@/core/answers'
import { configurationSchema } from '@/core/calibration/report'
import { InputError } from '@/core/errors'
import { checkMix } from '@/core/evolve/mix'
import { seededRandom } from '@/core/random'
import { launchRequestSchema, type Launch, type LaunchRequest } from '@/core/run-settings'
import type { Tx } from '@/server/db/types'
import type { Workbench } from '@/server/workbench'
import { addAttempts } from './attempts'
import { findDataset, lockDataset } from './datasets'
import { freezeSettings } from './freeze-settings'
import { nothingOpen, openWork, takesSamples } from './open-work'
import { SEED_QUESTION } from './settle'
import { addTasks, type NewTask } from './tasks'

/** On the embedded engine a transaction holds up every reader. */
const BATCH = 200

async function queueVerification(tx: Tx, runId: number, seedIds: number[]): Promise<void> {
  const seeds = await tx.seed.findMany({
    where: { id: { in: seedIds } },
    select: { id: true, datasetId: true, question: true, choices: true, answer: true },
    orderBy: { id: 'asc' },
  })
  await tx.sample.createMany({
    data: seeds.map(({ id, answer, ...asked }) => ({
      ...asked,
      seedId: id,
      key: SEED_QUESTION,
      contract: inferContract({ ...asked, answer }),
    })),
    skipDuplicates: true,
  })
  const samples = await tx.sample.findMany({
    where: { key: SEED_QUESTION, seedId: { in: seedIds } },
    select: { id: true, contract: true },
    orderBy: { id: 'asc' },
  })
  const attempts = samples.map(({ id, contract }) => ({
    sampleId: id,
    contract: contractSchema.parse(contract),
    events: [],
    verify: true,
  }))
  await addAttempts(tx, runId, attempts)
}

async function tasksFor(tx: Tx, launch: Launch, ids: number[]): Promise<NewTask[]> {
  if (launch.mode === 'calibrate') {
    return ids.flatMap((seedId) =>
      configurationSchema.options.map((variant) => ({ kind: 'trial', seedId, variant })),
    )
  }
  const kind = launch.mode === 'evolve' ? 'evolution' : 'rollouts'
  if (!takesSamples(launch)) return ids.map((seedId) => ({ kind, seedId }))
  const samples = await tx.sample.findMany({
    where: { id: { in: ids } },
    select: { id: true, seedId: true },
  })
  const seedOf = new Map(samples.map(({ id, seedId }) => [id, seedId]))
  return ids.map((sampleId) => ({ kind, seedId: seedOf.get(sampleId)!, sampleId }))
}

/** Queues a run. With a `holder`, that worker alone will take it up. */
export async function launchRun(
  wb: Workbench,
  input: LaunchRequest,
  holder?: string,
): Promise<{ id: number }> {
  const { db } = wb
  const launch = launchRequestSchema.parse(input)
  const { mode, limit = Infinity, maxCalls } = launch
  const datasetId = (await findDataset(db, launch.dataset)).id
  const frozen = await freezeSettings(wb, launch)
  if (mode === 'evolve') checkMix(frozen.settings.mix, frozen.settings.customOperators)
  const open = await openWork(db, datasetId, launch)
  // Files are often sorted by kind, and the first seeds would not speak for the rest.
  const wanted = mode === 'calibrate' ? seededRandom('calibration').shuffled(open) : open

  // Paused until all its work is queued, or a worker could find it finished between two batches.
  const { id } = await db.run.create({
    data: {
      datasetId,
      mode,
      maxCalls,
      ...frozen,
      state: 'paused',
      reason: 'Its work is being queued.',
    },
  })
  let taken = 0
  for (let next = 0; next < wanted.length && taken < limit;) {
    const batch = wanted.slice(next, next + Math.min(BATCH, limit - taken))
    next += batch.length
    taken += await db.$transaction(async (tx) => {
      await lockDataset(tx, datasetId)
      const ids = await openWork(tx, datasetId, launch, batch)
      if (mode === 'verify') await queueVerification(tx, id, ids)
      else await addTasks(tx, id, await tasksFor(tx, launch, ids))
      return ids.length
    })
  }
  if (taken === 0) {
    await db.run.delete({ where: { id } })
    throw new InputError(nothingOpen(launch))
  }
  await db.run.updateMany({
    where: { id, state: { not: 'cancelled' } },
    data: { state: 'running', reason: null, holder, heldAt: holder ? new Date() : null },
  })
  return { id }
}
