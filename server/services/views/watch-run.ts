import { setTimeout } from 'node:timers/promises'
import type { Workbench } from '@/server/workbench'
import { runProgress, type RunProgress } from '../runs/run-progress'

const POLL_MS = 400

/**
 * A run's progress, now and at each change, until the watcher leaves. It polls, since the worker may
 * be another process, and goes on after the run is done, since its failures can be retried.
 */
export async function* watchRun(
  wb: Workbench,
  id: number,
  signal: AbortSignal,
): AsyncGenerator<RunProgress> {
  for (let last = ''; !signal.aborted;) {
    const started = performance.now()
    const progress = await runProgress(wb, id)
    const cost = performance.now() - started
    const current = JSON.stringify(progress)
    if (current !== last) yield progress
    last = current
    // Counting a large run is slow, and must leave the database to the run itself.
    await setTimeout(Math.max(POLL_MS * (progress.state === 'running' ? 1 : 3), cost * 4))
  }
}
