import { contractSchema, inferContract } from '@/core/answers'
import { configurationSchema } from '@/core/calibration/report'
import { seededRandom } from '@/core/random'
import { launchRequestSchema, type Launch } from '@/core/run-settings'
import type { Db, Tx } from '@/server/db/types'
import { addAttempts } from '../attempts'
import { lockDataset } from '../datasets'
import { openWork, takesSamples } from './open-work'
import { queueTargets } from './queue-targets'
import { SEED_QUESTION } from '../settle'
import { addTasks, type NewTask } from './tasks'

/** On the embedded engine a transaction holds up every reader. */
const BATCH = 200

/** A run is paused until all its work is queued, or a worker could find it finished between two batches. */
export const queueing = {
  state: 'paused',
  reason: 'Its work is being queued. If that was interrupted, resume it.',
  queued: 0,
}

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

/**
 * Queues what a run was launched for, from wherever an interrupted launch stopped.
 * Gives how many seeds or samples it has, or null if this call had no part in it.
 */
export async function queueWork(db: Db, id: number): Promise<number | null> {
  const { datasetId, ...run } = await db.run.findUniqueOrThrow({ where: { id } })
  if (run.queued === null) return null
  if (run.mode === 'rerun') return queueTargets(db, id)
  const launch = launchRequestSchema.parse(run.launch)
  const { mode, limit = Infinity } = launch
  const open = await openWork(db, datasetId, launch)
  // Files are often sorted by kind, and the first seeds would not speak for the rest.
  const wanted = mode === 'calibrate' ? seededRandom('calibration').shuffled(open) : open

  let [next, isDone] = [0, false]
  let taken: number | null = null
  while (!isDone) {
    await db.$transaction(async (tx) => {
      await lockDataset(tx, datasetId)
      const { queued, state } = await tx.run.findUniqueOrThrow({ where: { id } })
      if (queued === null || state === 'cancelled') return void (isDone = true)
      // A calibration leaves its seeds open, so only the count says where it stands.
      if (mode === 'calibrate') next = queued
      const batch = wanted.slice(next, next + Math.min(BATCH, limit - queued))
      const ids = await openWork(tx, datasetId, launch, batch)
      if (mode === 'verify') await queueVerification(tx, id, ids)
      else await addTasks(tx, id, await tasksFor(tx, launch, ids))
      next += batch.length
      taken = queued + ids.length
      isDone = next >= wanted.length || taken >= limit
      await tx.run.update({ where: { id }, data: { queued: isDone ? null : taken } })
    })
  }
  return taken
}
