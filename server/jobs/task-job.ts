import { messageOf } from '@/core/errors'
import { storable } from '@/core/storable'
import { failTask, taskKindSchema, type TaskKind } from '@/server/services/runs/tasks'
import { isPassing, type JobContext, type Outcome, type TaskWork } from './context'
import { evolution } from './evolution'
import { clearJournals } from './journal'
import { rollouts } from './rollouts'
import { trial } from './trial'

const work: Record<TaskKind, TaskWork> = { evolution, rollouts, trial }

/** Gives the reason, if it failed. */
export async function taskJob(context: JobContext, id: number): Promise<string | undefined> {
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
    const reason = storable(messageOf(error))
    await context.write((tx) => failTask(tx, id, reason))
    return reason
  }
  const { failure = null, result, store } = outcome
  await context.write(async (tx) => {
    const data = { state: failure === null ? 'done' : 'failed', reason: failure, result }
    if ((await tx.task.updateMany({ where, data })).count > 0) await store?.(tx)
    await clearJournals(tx, [{ kind: 'task', id }])
  })
  return outcome.failure
}
