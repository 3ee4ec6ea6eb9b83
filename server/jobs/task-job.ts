import { messageOf } from '@/core/errors'
import { storable } from '@/core/storable'
import { taskKindSchema, type TaskKind } from '@/server/services/tasks'
import { isPassing, type JobContext, type Outcome, type TaskWork } from './context'
import { evolution } from './evolution'
import { clearJournals } from './journal'
import { rollouts } from './rollouts'
import { trial } from './trial'

const work: Record<TaskKind, TaskWork> = { evolution, rollouts, trial }

export async function taskJob(context: JobContext, id: number): Promise<void> {
  const { db } = context
  const where = { id, state: 'pending' }
  const task = await db.task.findUnique({ where, include: { seed: true, sample: true } })
  if (!task) return

  let outcome: Outcome
  try {
    outcome = await work[taskKindSchema.parse(task.kind)](context, task)
  } catch (error) {
    if (isPassing(error)) throw error
    // Its journal stays, so that a retry buys only the calls that are missing.
    await db.task.updateMany({
      where,
      data: { state: 'failed', reason: storable(messageOf(error)) },
    })
    return
  }
  const { failure = null, result, store } = outcome
  await db.$transaction(async (tx) => {
    const data = { state: failure === null ? 'done' : 'failed', reason: failure, result }
    if ((await tx.task.updateMany({ where, data })).count > 0) await store?.(tx)
    await clearJournals(tx, [{ kind: 'task', id }])
  })
}
