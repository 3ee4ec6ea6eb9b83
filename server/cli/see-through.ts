import { budgets, spentBudget } from '@/core/budget'
import { startWorker } from '@/server/jobs/worker'
import { calibrationOf } from '@/server/services/runs/calibration'
import { followRun, runProgress, type RunProgress } from '@/server/services/runs/run-progress'
import { pauseRun, unfinishedRuns } from '@/server/services/runs/runs'
import type { Workbench } from '@/server/workbench'
import { calibrationTable } from './calibration-table'
import { printResult, printTrouble, showProgress } from './support'

interface Options {
  dataset: string
  json?: boolean
}

/** A task that failed, such as evolving a seed, counts beside the samples that failed to verify. */
function countsOf(runs: readonly RunProgress[]) {
  const sum = (count: (run: RunProgress) => number) => runs.reduce((n, run) => n + count(run), 0)
  const all = (state: 'failed' | 'pending') =>
    sum(({ samples, tasks }) =>
      Object.values(tasks).reduce((n, kind) => n + kind[state], samples[state]),
    )
  return {
    accepted: sum(({ samples }) => samples.accepted),
    rejected: sum(({ samples }) => samples.rejected),
    rolledOut: sum(({ tasks }) => tasks.rollouts.done),
    failed: all('failed'),
    pending: all('pending'),
    calls: sum(({ calls }) => calls),
  }
}

function headline(run: RunProgress): string {
  const { rolledOut, calls, ...samples } = countsOf([run])
  const counts = Object.entries({
    ...samples,
    'rolled out': rolledOut,
    trials: run.tasks.trial.done,
  })
    .filter(([, count]) => count > 0)
    .map(([name, count]) => `${count} ${name}`)
  const spent = `${calls} calls${run.cost > 0 ? `, $${run.cost.toFixed(2)}` : ''}`
  return `Run ${run.id}${run.simulated ? ' (simulated)' : ''}, ${run.state}: ${[...counts, spent].join(', ')}`
}

const resumeHint = (dataset: string) => `To go on: verievol resume --dataset ${dataset}`

/** Carries these runs until they stop, and prints what they came to. */
export async function seeThrough(
  wb: Workbench,
  ids: readonly number[],
  { signal, ...options }: Options & { signal: AbortSignal },
): Promise<void> {
  const worker = startWorker(wb, { only: ids })
  try {
    for (const id of ids) await followRun(wb, id, signal, (run) => showProgress(headline(run)))
    if (signal.aborted) {
      showProgress('Stopping once the calls in flight are saved…')
      // Paused, or an app on the same data folder would take them over and go on spending.
      for (const id of ids) await pauseRun(wb, id, 'Its command was interrupted.')
    }
  } finally {
    await worker.stop()
  }

  const runs = await Promise.all(ids.map((id) => runProgress(wb, id)))
  const counts = countsOf(runs)
  const last = runs.find(({ state }) => state !== 'done') ?? runs.at(-1)!
  const isFinished = counts.failed === 0 && last.state === 'done'
  const failures = runs.flatMap((run) => run.failures)
  const simulated = runs.some((run) => run.simulated)
  const calibration = last.mode === 'calibrate' ? await calibrationOf(wb, last.id) : undefined
  const cost = runs.reduce((sum, run) => sum + run.cost, 0)
  const spent = spentBudget(last)
  const troubles = [
    ...runs.flatMap(({ reason }) => reason ?? []),
    ...failures.map(({ count, reason }) => `${count} failed: ${reason}`),
    ...(isFinished || last.state === 'cancelled'
      ? []
      : [resumeHint(options.dataset) + (spent ? ` ${budgets[spent].option} N` : '')]),
  ]
  printResult(
    options,
    {
      run: last.id,
      ...counts,
      state: last.state,
      reason: last.reason,
      failures,
      cost,
      simulated,
      calibration,
    },
    ...runs.map(headline),
    ...(calibration ? calibrationTable(calibration) : []),
  )
  if (troubles.length > 0) printTrouble(...troubles)
  if (!isFinished) process.exitCode = 1
}

/** Having nothing to do is success, unless the reason is that an earlier run never finished. */
export async function reportNothingToDo(
  wb: Workbench,
  options: Options,
  why: string,
): Promise<void> {
  printResult(options, { run: null, ...countsOf([]) }, why)
  const unfinished = await unfinishedRuns(wb, options.dataset)
  if (unfinished.length === 0) return
  printTrouble(`Run ${unfinished.join(', ')} is unfinished. ${resumeHint(options.dataset)}`)
  process.exitCode = 1
}
