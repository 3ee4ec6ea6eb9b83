import { storable } from '@/core/storable'
import type { Effects } from '@/core/trace/scope'
import { causeOf, patiently } from '@/server/db/outage'
import { failAttempt } from '@/server/services/attempts'
import { failTask } from '@/server/services/runs/tasks'
import { attemptJob } from './attempt-job'
import { Interrupted, isStop, type JobContext } from './context'
import { openJournal, type Keeping } from './journal'
import type { Job } from './queue'
import { taskJob } from './task-job'

const kinds = {
  attempt: { work: attemptJob, fail: failAttempt },
  task: { work: taskJob, fail: failTask },
}

type Carrying = Omit<JobContext, 'effects'> & Omit<Effects, 'journal'> & Keeping

/**
 * Brings a job's row to an end, and gives the reason if that is a failure. A new try replays the
 * journal, and so costs no call. An error that recurs fails the row, and with it nothing else.
 */
export async function runJob(carrying: Carrying, job: Job): Promise<string | undefined> {
  const { db, giveUp, onWait, complete, tools } = carrying
  const { work, fail } = kinds[job.kind]
  async function once() {
    const journal = await openJournal(carrying, job)
    return work({ ...carrying, effects: { journal, complete, tools } }, job.id)
  }
  try {
    return await patiently(db, once, giveUp, { mayPass: (error) => !isStop(error), onWait })
  } catch (error) {
    if (isStop(error)) throw error
    if (giveUp.aborted) throw new Interrupted()
    const reason = storable(`Its result could not be stored: ${causeOf(error)}`)
    await patiently(db, () => carrying.write((tx) => fail(tx, job.id, reason)), giveUp)
    return reason
  }
}
