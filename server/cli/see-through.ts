import { startWorker } from '@/server/jobs/worker'
import { followRun, runProgress, type RunProgress } from '@/server/services/run-progress'
import { pauseRun, unfinishedRuns } from '@/server/services/runs'
import type { Workbench } from '@/server/workbench'
import { printResult, printTrouble, showProgress } from './support'

interface Options {
  dataset: string
  json?: boolean
}

/** A seed that failed to evolve counts beside the samples that failed to verify. */
function countsOf(runs: readonly RunProgress[]) {
  const sum = (count: (run: RunProgress) => number) => runs.reduce((n, run) => n + count(run), 0)
  return {
    accepted: sum(({ samples }) => samples.accepted),
    rejected: sum(({ samples }) => samples.rejected),
    failed: sum(({ samples, evolutions }) => samples.failed + evolutions.failed),
    pending: sum(({ samples, evolutions }) => samples.pending + evolutions.pending),
    calls: sum(({ calls }) => calls),
  }
}

function headline(run: RunProgress): string {
  const counts = Object.entries(countsOf([run])).map(([name, count]) => `${count} ${name}`)
  return `Run ${run.id}${run.simulated ? ' (simulated)' : ''}, ${run.state}: ${counts.join(', ')}`
}

const resumeHint = (dataset: string) => `To go on: verievol resume --dataset ${dataset}`

/** Carries these runs until they stop, and prints what they came to. */
export async function seeThrough(
  wb: Workbench,
  ids: readonly number[],
  { holder, signal, ...options }: Options & { holder: string; signal: AbortSignal },
): Promise<void> {
  const worker = startWorker(wb, { holder, only: ids })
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
  const overBudget = last.maxCalls !== null && last.calls >= last.maxCalls
  const troubles = [
    ...runs.flatMap(({ reason }) => reason ?? []),
    ...failures.map(({ count, reason }) => `${count} failed: ${reason}`),
    ...(isFinished || last.state === 'cancelled'
      ? []
      : [resumeHint(options.dataset) + (overBudget ? ' --max-calls N' : '')]),
  ]
  printResult(
    options,
    { run: last.id, ...counts, state: last.state, reason: last.reason, failures, simulated },
    ...runs.map(headline),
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
