import { Logger, runTaskList, type Task } from 'graphile-worker'
import { setTimeout as sleep } from 'node:timers/promises'
import type { RunSettings } from '@/core/run-settings'
import type { Toolbox } from '@/core/trace/tool'
import { patiently } from '@/server/db/outage'
import type { Db } from '@/server/db/types'
import type { PromptIndex } from '@/server/duplicates/prompt-index'
import type { Workbench } from '@/server/workbench'
import { attemptJob } from './attempt-job'
import { Interrupted } from './context'
import { openJournal } from './journal'
import { releaseRun } from './lease'
import { openMeter } from './meter'
import { recentYields } from './recent-yields'
import { enqueue, jobSchema, identifierOf, mendJobs, queuePool } from './queue'
import { runCalls, type ClientFor } from './run-calls'
import { taskJob } from './task-job'

const BEAT_MS = 400
/** This long without a job, an unfinished run has lost some to a fault of the database. */
const STALLED_BEATS = 12
const jobs = { attempt: attemptJob, task: taskJob }

export interface CarryOptions {
  run: { id: number; holder: string; settings: RunSettings }
  clientFor: ClientFor
  prompts: PromptIndex
  tools: Toolbox
  /** The worker is leaving: start no call. */
  leaving: AbortSignal
  /** It cannot wait for the calls in flight either. */
  leavingNow: AbortSignal
  onError(error: unknown): void
}

async function endIfDone(db: Db, id: number): Promise<void> {
  await db.$executeRaw`
    UPDATE "Run" SET state = 'done', "endedAt" = ${new Date()}
    WHERE id = ${id} AND state = 'running'
      AND NOT EXISTS (SELECT FROM "Attempt" WHERE "runId" = ${id} AND verdict = 'pending')
      AND NOT EXISTS (SELECT FROM "Task" WHERE "runId" = ${id} AND state = 'pending')`
}

/** Works off a claimed run's jobs until it is done, paused or cancelled, or the worker leaves. */
export async function carryRun({ db, pool }: Workbench, options: CarryOptions): Promise<void> {
  const { run, clientFor, prompts, tools, onError } = options
  const { id, holder, settings } = run
  const stopping = new AbortController()
  const stopped = AbortSignal.any([stopping.signal, options.leaving])
  const cancelled = new AbortController()
  const dropCalls = AbortSignal.any([cancelled.signal, options.leavingNow])
  const meter = openMeter(await db.run.findUniqueOrThrow({ where: { id } }))
  const complete = runCalls({ db, run, meter, clientFor, stopping, dropCalls })
  const yieldsOn = recentYields(db, settings.band)

  async function work(payload: unknown): Promise<void> {
    const job = jobSchema.parse(payload)
    const effects = { journal: await openJournal(db, job, dropCalls), complete, tools }
    try {
      await jobs[job.kind]({ db, runId: id, settings, effects, prompts, yieldsOn }, job.id)
    } catch (error) {
      if (!(error instanceof Interrupted)) throw error
      // A new job, not a failed one: a pause must cost no retry and no back-off.
      if (!cancelled.signal.aborted) await enqueue(db, id, job.kind, [job.id])
    }
  }

  const active = new Set<Promise<void>>()
  let idleBeats = 0
  const task: Task = (payload) => {
    const working = work(payload)
    active.add(working)
    idleBeats = 0
    return working.finally(() => active.delete(working))
  }

  /** Renews the lease, saves the usage, and hears of a pause, a cancel or a new budget. */
  async function beat(): Promise<void> {
    const [held] = await db.run.updateManyAndReturn({
      where: { id, holder },
      data: { heldAt: new Date(), ...meter.usage },
      select: { state: true, maxTotalTokens: true, maxCost: true },
    })
    if (held) meter.limits = held
    // Whoever takes the run up next mends its jobs.
    if (active.size === 0 && ++idleBeats > STALLED_BEATS) stopping.abort()
    if (held?.state !== 'running') stopping.abort()
    if (!held || held.state === 'cancelled') cancelled.abort()
    await endIfDone(db, id)
  }

  await mendJobs(db, id)
  const workers = runTaskList(
    {
      // Samples also wait on tools, so it takes a few more of them to keep every call slot busy.
      concurrency: settings.concurrency + 2,
      noPreparedStatements: true,
      noHandleSignals: true,
      logger: new Logger(() => (level, message) => level === 'error' && onError(message)),
    },
    { [identifierOf(id)]: task },
    queuePool(pool, onError),
  )
  const stop = () => {
    stopping.abort()
    Promise.resolve(workers.gracefulShutdown()).catch(onError)
  }
  if (stopped.aborted) stop()
  else stopped.addEventListener('abort', stop)

  const ended = workers.promise
    .catch(onError)
    .then(() => Promise.allSettled(active))
    .then(() => true)
  for (let over = false; !over;) {
    over = await Promise.race([ended, sleep(BEAT_MS, false)])
    // The last beat saves the last of the usage.
    await (over ? patiently(beat, options.leavingNow) : beat()).catch(onError)
  }
  await releaseRun(db, id, holder)
}
