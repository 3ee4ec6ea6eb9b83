import { Logger, runTaskList, type Task } from 'graphile-worker'
import { setTimeout as sleep } from 'node:timers/promises'
import type { RunSettings } from '@/core/run-settings'
import { storable } from '@/core/storable'
import type { Toolbox } from '@/core/trace/tool'
import { causeOf, patiently } from '@/server/db/outage'
import type { Db, Tx } from '@/server/db/types'
import type { PromptIndex } from '@/server/duplicates/prompt-index'
import type { Workbench } from '@/server/workbench'
import { Interrupted } from './context'
import { dropLifeLock, holdLifeLock } from './life-lock'
import { openMeter } from './meter'
import { enqueue, identifierOf, jobSchema, mendJobs, queuePool, unlockJobs } from './queue'
import { recentYields } from './recent-yields'
import { runCalls, type ClientFor } from './run-calls'
import { runJob } from './run-job'
import { endShare, takeShare, whileHeld, writeUnder } from './share'
import type { WorkerLog } from './worker-log'

/** This long without a job, a worker leaves the run. Whoever then takes it up first mends its jobs. */
const IDLE_MS = 5000
const RETRY_MS = 400

export interface CarryOptions {
  run: { id: number; settings: RunSettings }
  clientFor: ClientFor
  prompts: PromptIndex
  tools: Toolbox
  /** The worker is leaving: start no call. */
  leaving: AbortSignal
  /** It cannot wait for the calls in flight either. */
  leavingNow: AbortSignal
  log: WorkerLog
}

// Calls in flight are those whose usage is not saved yet.
const endIfDone = (db: Db, id: number) => db.$executeRaw`
  UPDATE "Run" SET state = 'done', "endedAt" = now()
  WHERE id = ${id} AND state = 'running' AND "inFlight" = 0
    AND NOT EXISTS (SELECT FROM "Attempt" WHERE "runId" = ${id} AND verdict = 'pending')
    AND NOT EXISTS (SELECT FROM "Task" WHERE "runId" = ${id} AND state = 'pending')`

/** Takes a share in a run, and works on its jobs until there are none, it stops, or the worker leaves. */
export async function carryRun({ db, pool }: Workbench, options: CarryOptions): Promise<void> {
  const { clientFor, prompts, tools, leavingNow, log } = options
  const { id: run, settings } = options.run
  const { concurrency } = settings
  // Samples also wait on tools, so it takes a few more of them to keep every call slot busy.
  const mostJobs = concurrency + 2
  const stopping = new AbortController()
  const stopped = AbortSignal.any([stopping.signal, options.leaving])
  const dropping = new AbortController()
  const giveUp = AbortSignal.any([dropping.signal, leavingNow])
  const active = new Set<Promise<void>>()
  let neededAt = Infinity
  let isLost = false

  const task: Task = (payload) => {
    const working = work(payload)
    active.add(working)
    return working.finally(() => {
      active.delete(working)
      neededAt = performance.now()
      if (active.size === 0) meter.hurry()
    })
  }
  const workers = runTaskList(
    {
      concurrency: mostJobs,
      noPreparedStatements: true,
      noHandleSignals: true,
      logger: new Logger(() => (level, message) => level === 'error' && log.fault(message)),
    },
    { [identifierOf(run)]: task },
    // No job is taken before the share is, and none is touched once it is lost.
    queuePool(pool, () => Promise.resolve().then(mayQuery), log.fault),
  )
  const mayQuery = (): Promise<boolean> => joined.then(() => !isLost)
  const shareId = workers.id
  const isBusy = () => active.size > mostJobs / 2
  const meter = openMeter({ db, shareId, concurrency, stopped, isBusy })
  const write = <T>(work: (tx: Tx) => Promise<T>) => writeUnder(db, shareId, work)
  const carrying = {
    db,
    write,
    shareId,
    giveUp,
    runId: run,
    settings,
    prompts,
    tools,
    onWait: log.fault,
    complete: runCalls({ settings, meter, clientFor, pause, dropCalls: giveUp }),
    yieldsOn: recentYields(db, settings.band),
  }

  async function pause(reason: string): Promise<void> {
    stopping.abort()
    const paused = await db.$executeRaw`
      UPDATE "Run" SET state = 'paused', reason = ${storable(reason)}
      WHERE id = ${run} AND state = 'running' AND EXISTS (SELECT ${whileHeld(shareId)})`
    if (paused > 0) log.event('run paused', { run, reason })
  }

  async function work(payload: unknown): Promise<void> {
    const job = jobSchema.parse(payload)
    try {
      const reason = await runJob(carrying, job)
      if (reason) log.event('job failed', { run, [job.kind]: job.id, reason })
    } catch (error) {
      if (!(error instanceof Interrupted)) await pause(causeOf(error))
      // A new job, not a failed one: a pause must cost no retry and no back-off.
      if (!dropping.signal.aborted)
        await write((tx) => enqueue(tx, run, job.kind, [job.id])).catch(lose)
    }
  }

  function lose(error: unknown): void {
    if (!(error instanceof Interrupted)) throw error
    if (!isLost) log.event('run lost to another worker', { run })
    isLost = true
    stopping.abort()
    dropping.abort()
  }

  /** Shows life, saves the usage, and hears of slots, a pause, a cancel or a new budget. */
  async function beat(): Promise<void> {
    const standing = await meter.beat()
    if (!standing) return lose(new Interrupted())
    if (standing.obstacle) await pause(standing.obstacle)
    if (standing.state !== 'running') stopping.abort()
    if (standing.state === 'cancelled') dropping.abort()
    if (active.size > 0) return
    if (standing.others.some(({ isBusy }) => isBusy)) neededAt = performance.now()
    if (performance.now() - neededAt > IDLE_MS) stopping.abort()
    if ((await endIfDone(db, run)) === 0) return
    log.event('run done', { run })
    stopping.abort()
  }

  const lifeLock = holdLifeLock(shareId)
  const taken = lifeLock.then(() => takeShare(db, run, shareId))
  const joined = taken
    .then(async (others) => {
      log.event('run taken up', { run, others })
      // With a million jobs this is slow, and the beats go on meanwhile.
      if (others === 0) await mendJobs(db, run)
      neededAt = performance.now()
    })
    .catch((error: unknown) => {
      log.fault(error)
      isLost = true
      stopping.abort()
    })
  const stop = () => {
    stopping.abort()
    Promise.resolve(workers.gracefulShutdown()).catch(log.fault)
  }
  if (stopped.aborted) stop()
  else stopped.addEventListener('abort', stop)

  let isOver = false
  const ended = workers.promise
    .catch(log.fault)
    .then(() => Promise.allSettled([joined, ...active]))
    .then(() => ((isOver = true), meter.hurry()))
  await taken.catch(() => {})
  while (!isOver && !isLost) {
    await beat().catch((error: unknown) => (log.fault(error), sleep(RETRY_MS)))
    await meter.due()
  }
  await ended
  try {
    // The last beat saves the last of the usage.
    if (!isLost) await patiently(db, beat, leavingNow)
    await patiently(db, () => endShare(db, shareId), leavingNow)
    // A worker that woke late may have taken jobs before it heard that its share was gone.
    await unlockJobs(db, shareId)
    await dropLifeLock(shareId)
    log.event('run left', { run })
  } finally {
    await lifeLock.then((letGo) => letGo())
  }
}
