import { Logger, runTaskList, type Task } from 'graphile-worker'
import { setTimeout as sleep } from 'node:timers/promises'
import type { RunSettings } from '@/core/run-settings'
import type { Toolbox } from '@/core/trace/tool'
import type { Db } from '@/server/db/types'
import type { PromptIndex } from '@/server/duplicates/prompt-index'
import type { Workbench } from '@/server/workbench'
import { attemptJob } from './attempt-job'
import { Interrupted } from './context'
import { openJournal } from './journal'
import { releaseRun } from './lease'
import { recentYields } from './recent-yields'
import { enqueue, jobSchema, identifierOf, mendJobs } from './queue'
import { runCalls, type ClientFor } from './run-calls'
import { taskJob } from './task-job'

const BEAT_MS = 400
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
  const { complete, takeUsage } = runCalls({ db, run, clientFor, stopping, dropCalls })
  const yieldsOn = recentYields(db, settings.band)

  const task: Task = async (payload) => {
    const job = jobSchema.parse(payload)
    const effects = { journal: await openJournal(db, job), complete, tools }
    try {
      await jobs[job.kind]({ db, runId: id, settings, effects, prompts, yieldsOn }, job.id)
    } catch (error) {
      if (!(error instanceof Interrupted)) throw error
      // A new job, not a failed one: a pause must cost no retry and no back-off.
      if (!cancelled.signal.aborted) await enqueue(db, id, job.kind, [job.id])
    }
  }

  /** Renews the lease, saves the usage, and hears of a pause or a cancel. */
  async function beat(): Promise<void> {
    const { promptTokens, completionTokens, cost, simulated } = takeUsage()
    const [held] = await db.run.updateManyAndReturn({
      where: { id, holder },
      data: {
        heldAt: new Date(),
        promptTokens: { increment: promptTokens },
        completionTokens: { increment: completionTokens },
        cost: { increment: cost },
        ...(simulated && { simulated }),
      },
      select: { state: true },
    })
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
    pool,
  )
  const stop = () => {
    stopping.abort()
    Promise.resolve(workers.gracefulShutdown()).catch(onError)
  }
  if (stopped.aborted) stop()
  else stopped.addEventListener('abort', stop)

  const ended = workers.promise.catch(onError).then(() => true)
  for (let over = false; !over;) {
    over = await Promise.race([ended, sleep(BEAT_MS, false)])
    await beat().catch(onError)
  }
  await releaseRun(db, id, holder)
}
