import { budgetSchema, type Budget } from '@/core/budget'
import { InputError } from '@/core/errors'
import { runSettingsSchema } from '@/core/run-settings'
import type { Db } from '@/server/db/types'
import { clearJournals } from '@/server/jobs/journal'
import { dropJobs, enqueue } from '@/server/jobs/queue'
import type { Workbench } from '@/server/workbench'
import { findDataset } from '../datasets'
import { checkBudget, startRun } from './launch'
import { queueWork } from './queue-work'
import { lockSamples, settleSamples } from '../settle'

const BATCH = 200

const idsOf = (rows: readonly { id: number }[]) => rows.map(({ id }) => id)

/** Calls in flight finish and are journalled; no new one starts. */
export async function pauseRun(
  { db }: Workbench,
  id: number,
  reason = 'Paused on request.',
): Promise<void> {
  await db.run.updateMany({ where: { id, state: 'running' }, data: { state: 'paused', reason } })
}

/** A run's failures, less those that a later run has taken over. */
const failedAttempts = (db: Db, runId: number) => db.$queryRaw<{ id: number; sampleId: number }[]>`
  SELECT id, "sampleId" FROM "Attempt" a WHERE "runId" = ${runId} AND verdict = 'failed'
    AND NOT EXISTS (SELECT FROM "Attempt" WHERE "sampleId" = a."sampleId" AND id > a.id)`

const failedTasks = (db: Db, runId: number) => db.$queryRaw<{ id: number }[]>`
  SELECT id FROM "Task" t WHERE "runId" = ${runId} AND state = 'failed'
    AND (kind = 'trial' OR NOT EXISTS (
      SELECT FROM "Task" WHERE "seedId" = t."seedId" AND kind = t.kind
        AND "sampleId" IS NOT DISTINCT FROM t."sampleId" AND id > t.id
    ))`

async function inBatches<T>(rows: readonly T[], work: (batch: T[]) => Promise<void>) {
  for (let start = 0; start < rows.length; start += BATCH)
    await work(rows.slice(start, start + BATCH))
}

/** Goes on with a run, and retries what failed in it. A finished call is never made again. */
export async function resumeRun(wb: Workbench, id: number, budget: Budget = {}): Promise<void> {
  const { db } = wb
  const run = await db.run.findUnique({ where: { id } })
  if (!run) throw new InputError(`There is no run ${id}.`)
  if (run.state === 'cancelled')
    throw new InputError('A cancelled run cannot go on. Launch a new one.')
  const settings = runSettingsSchema.parse(run.settings)
  checkBudget(budget, settings)
  await queueWork(db, id)

  // Reopened first, so that pending work never sits in a run that looks done.
  await db.run.updateMany({
    where: { id, state: 'done' },
    data: { state: 'paused', endedAt: null },
  })
  await inBatches(await failedTasks(db, id), (batch) =>
    db.$transaction(async (tx) => {
      const where = { id: { in: idsOf(batch) }, state: 'failed' }
      const data = { state: 'pending', reason: null }
      // Only those that this call reopened: a worker may have the others already.
      const reopened = await tx.task.updateManyAndReturn({ where, data, select: { id: true } })
      await enqueue(tx, id, 'task', idsOf(reopened))
    }),
  )
  await inBatches(await failedAttempts(db, id), (batch) =>
    db.$transaction(async (tx) => {
      const where = { id: { in: idsOf(batch) }, verdict: 'failed' }
      const reopened = await tx.attempt.updateManyAndReturn({
        where,
        data: { verdict: 'pending', reason: 'It is being tried again.' },
        select: { id: true },
      })
      await settleSamples(
        tx,
        batch.map(({ sampleId }) => sampleId),
      )
      await enqueue(tx, id, 'attempt', idsOf(reopened))
    }),
  )
  await db.run.updateMany({ where: { id }, data: budgetSchema.parse(budget) })
  await startRun(wb, id, settings)
}

/** The runs that `resume` has something to do for. */
export async function unfinishedRuns({ db }: Workbench, dataset: string): Promise<number[]> {
  const runs = await db.run.findMany({
    where: { datasetId: (await findDataset(db, dataset)).id, state: { not: 'cancelled' } },
    select: { id: true, state: true },
    orderBy: { id: 'asc' },
  })
  const unfinished: number[] = []
  for (const { id, state } of runs) {
    const isOpen =
      state !== 'done' ||
      (await failedAttempts(db, id)).length + (await failedTasks(db, id)).length > 0
    if (isOpen) unfinished.push(id)
  }
  return unfinished
}

/** Keeps what the run finished and the questions that it evolved. Its other seeds are open again. */
export async function cancelRun({ db }: Workbench, runId: number): Promise<void> {
  const { count } = await db.run.updateMany({
    where: { id: runId, state: { not: 'done' } },
    data: { state: 'cancelled', reason: null },
  })
  if (count > 0) await undoPending(db, runId)
}

/** A cancelled run has no end time until its pending work is undone. */
export async function finishCancels({ db }: Workbench, signal: AbortSignal): Promise<void> {
  const where = { state: 'cancelled', endedAt: null }
  for (const { id } of await db.run.findMany({ where, select: { id: true } }))
    if (!signal.aborted) await undoPending(db, id)
}

async function undoPending(db: Db, runId: number): Promise<void> {
  await dropJobs(db, runId)
  await db.rerunTarget.deleteMany({ where: { runId } })

  const undone = await db.task.findMany({
    where: { runId, state: 'pending' },
    select: { id: true },
  })
  await inBatches(idsOf(undone), async (ids) => {
    await db.task.deleteMany({ where: { id: { in: ids }, state: 'pending' } })
    await clearJournals(
      db,
      ids.map((id) => ({ kind: 'task', id })),
    )
  })

  const unverified = await db.attempt.findMany({
    where: { runId, verdict: 'pending' },
    select: { id: true, sampleId: true },
  })
  await inBatches(unverified, (batch) =>
    db.$transaction(async (tx) => {
      const sampleIds = batch.map(({ sampleId }) => sampleId)
      const where = { id: { in: idsOf(batch) }, verdict: 'pending' }
      await lockSamples(tx, sampleIds)
      await tx.attempt.deleteMany({ where: { ...where, trace: null, reviews: { none: {} } } })
      await tx.attempt.updateMany({
        where,
        data: { verdict: 'failed', reason: 'Its run was cancelled before it was verified.' },
      })
      await tx.sample.deleteMany({ where: { id: { in: sampleIds }, attempts: { none: {} } } })
      await settleSamples(tx, sampleIds)
      await clearJournals(
        tx,
        batch.map(({ id }) => ({ kind: 'attempt', id })),
      )
    }),
  )
  await db.run.updateMany({ where: { id: runId, endedAt: null }, data: { endedAt: new Date() } })
}
