import { setTimeout as sleep } from 'node:timers/promises'
import {
  bindingsOf,
  runSettingsSchema,
  type EndpointRef,
  type RunSettings,
} from '@/core/run-settings'
import { promptIndex } from '@/server/duplicates/prompt-index'
import { createModelClient, type Connection, type ModelClient } from '@/server/models/client'
import { connectionTo } from '@/server/services/endpoints'
import { finishCancels } from '@/server/services/runs/runs'
import { createToolbox } from '@/server/tools/toolbox'
import type { Workbench } from '@/server/workbench'
import { carryRun } from './carry-run'
import { keyMark } from './key-mark'
import type { ClientFor } from './run-calls'
import { silentSince } from './share'
import { watchShares } from './takeover'
import { workerLog } from './worker-log'

const POLL_MS = 300
/** Polls between two looks for a cancel that broke off. */
const TIDY_POLLS = 200
/**
 * Each run holds one of the pool's connections, and its jobs need the rest. Helping other workers
 * leaves room for runs that have none, and those leave room for a reviewer's re-runs.
 */
const MAX_RUNS = { helping: 8, alone: 16, rerun: 20 }
/** How long a leaving worker waits for calls that are already paid for. */
const GRACE_MS = 10_000

export interface WorkerOptions {
  /** Logs each event as JSON, unless stderr is a terminal. */
  logs?: boolean
  /** Carries these runs and no others. */
  only?: readonly number[]
}

export interface Worker {
  /** Unfinished runs are left for the next worker. */
  stop(): Promise<void>
}

interface OpenRun {
  id: number
  mode: string
  settings: unknown
  keyMark: string | null
  isCarried: boolean
  /** Whoever started it has had the time to take it up. */
  isOverdue: boolean
}

/** Takes a share in every running run that has jobs to spare. */
export function startWorker(wb: Workbench, { only, logs = false }: WorkerOptions = {}): Worker {
  const log = workerLog(logs && !process.stderr.isTTY)
  const tools = createToolbox(wb.images)
  const prompts = promptIndex(wb.db, wb.images)
  const leaving = new AbortController()
  const leavingNow = new AbortController()
  const carried = new Map<number, Promise<void>>()
  let practice: Promise<Connection & { close(): Promise<void> }> | undefined

  const connect = (endpoint: EndpointRef): Promise<Connection> =>
    endpoint.source === 'practice'
      ? (practice ??= import('@/server/practice/serve').then((m) =>
          m.servePracticeModel({ port: 0 }),
        ))
      : connectionTo(wb, endpoint)

  /** One client for each endpoint of a run, so that roles which share one also back off together. */
  function clientsFor(settings: RunSettings): ClientFor {
    const clients = new Map<string, Promise<ModelClient>>()
    return (endpoint) => {
      const key = JSON.stringify(endpoint)
      const client =
        clients.get(key) ??
        connect(endpoint).then((to) => createModelClient(to, wb.images, settings))
      clients.set(key, client)
      client.catch(() => clients.delete(key))
      return client
    }
  }

  async function mayCarry(run: OpenRun, settings: RunSettings): Promise<boolean> {
    const kind = run.isCarried ? 'helping' : run.mode === 'rerun' ? 'rerun' : 'alone'
    if (carried.size >= MAX_RUNS[kind]) return false
    // A run that a command started with its own variables is not for a worker that lacks them.
    const isForeign = bindingsOf(settings).some(
      ({ endpoint }) => endpoint.source === 'environment' && endpoint.baseUrl !== wb.env.baseUrl,
    )
    if (isForeign && !only) return false
    // A key may have been changed since, so a run that no one else takes goes on with ours.
    if (run.keyMark === null || (run.isOverdue && !run.isCarried)) return true
    return run.keyMark === (await keyMark(wb, settings))
  }

  async function takeUp(run: OpenRun): Promise<void> {
    const { id } = run
    const settings = runSettingsSchema.parse(run.settings)
    if (!(await mayCarry(run, settings))) return
    const work = carryRun(wb, {
      run: { id, settings },
      clientFor: clientsFor(settings),
      prompts,
      tools,
      leaving: leaving.signal,
      leavingNow: leavingNow.signal,
      log,
    })
    carried.set(
      id,
      work.catch(log.fault).finally(() => carried.delete(id)),
    )
  }

  async function takeUpRuns(): Promise<void> {
    const runs = await wb.db.$queryRaw<OpenRun[]>`
      SELECT id, mode, settings, "keyMark", coalesce("markedAt", "createdAt") <= ${silentSince} AS "isOverdue",
        EXISTS (SELECT FROM "Share" WHERE "runId" = r.id) AS "isCarried"
      FROM "Run" r WHERE state = 'running' AND id <> ALL(${[...carried.keys()]}::int[])
        AND NOT EXISTS (SELECT FROM "Share" WHERE "runId" = r.id AND NOT "isBusy")
      ORDER BY id`
    for (const run of runs) if (!only || only.includes(run.id)) await takeUp(run).catch(log.fault)
  }

  const polling = (async () => {
    const lookAtShares = watchShares(wb.db, log)
    let tidying: Promise<void> | undefined
    for (let poll = 0; !leaving.signal.aborted; poll++) {
      await lookAtShares().then(takeUpRuns).catch(log.fault)
      if (poll % TIDY_POLLS === 0) {
        tidying ??= finishCancels(wb, leaving.signal)
          .catch(log.fault)
          .finally(() => (tidying = undefined))
      }
      await sleep(POLL_MS, null, { signal: leaving.signal }).catch(() => {})
    }
    await tidying
  })()

  return {
    async stop() {
      leaving.abort()
      const impatience = setTimeout(() => leavingNow.abort(), GRACE_MS)
      await polling
      await Promise.all(carried.values())
      clearTimeout(impatience)
      await Promise.all([tools.close(), practice?.then((server) => server.close())])
    },
  }
}
