import { startWorker } from '@/server/jobs/worker'
import { addExampleSeeds } from '@/server/services/example'
import { launchRun } from '@/server/services/runs/launch'
import { freezeRelease } from '@/server/services/releases/freeze'
import { followRun } from '@/server/services/runs/run-progress'
import { addReview } from './stored-samples'

export const dataset = 'drawn'

export async function carry(wb, id: number) {
  const worker = startWorker(wb, { only: [id] })
  return followRun(wb, id, new AbortController().signal).finally(worker.stop)
}

/** A little of everything: a finished run, rollouts, a review, a release, and a run stopped midway. */
export async function addPracticeData(wb): Promise<void> {
  const run = async (request) =>
    carry(wb, (await launchRun(wb, { dataset, endpoint: 'practice', ...request })).id)
  await addExampleSeeds(wb, { dataset, count: 3, seed: 1 })
  await run({ mode: 'evolve', draws: 2 })
  const { currentAttemptId } = await wb.db.sample.findFirst({ where: { state: 'in' } })
  await addReview(wb, currentAttemptId, 'accept', { reviewer: 'a test' })
  await freezeRelease(wb, { dataset, policy: { includeSimulated: true } })
  await run({ mode: 'verify', maxCalls: 2 })
}
