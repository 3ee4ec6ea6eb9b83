import { LRUCache } from 'lru-cache'
import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf } from '@/core/errors'
import {
  bindingsOf,
  runSettingsSchema,
  type EndpointRef,
  type RunSettings,
} from '@/core/run-settings'
import { promptIndex } from '@/server/duplicates/prompt-index'
import { createModelClient, type Connection, type ModelClient } from '@/server/models/client'
import { connectionTo } from '@/server/services/endpoints'
import { createToolbox } from '@/server/tools/toolbox'
import type { Workbench } from '@/server/workbench'
import { carryRun } from './carry-run'
import { claimRun, newHolder } from './lease'
import type { ClientFor } from './run-calls'

const POLL_MS = 300
/** Each run holds one of the pool's connections, and its jobs need the rest. */
const MAX_RUNS = 16
/** How long a leaving worker waits for calls that are already paid for. */
const GRACE_MS = 10_000

export interface WorkerOptions {
  holder?: string
  /** Carries these runs and no others. */
  only?: readonly number[]
}

export interface Worker {
  /** Unfinished runs are left for the next worker. */
  stop(): Promise<void>
}

/** An outage fails every poll alike. */
const reported = new LRUCache<string, true>({ max: 100, ttl: 60_000 })
function onError(error: unknown): void {
  const message = messageOf(error).trim()
  if (reported.has(message)) return
  reported.set(message, true)
  console.error(`Worker: ${message}`)
}

/** Takes up every running run that no live worker has. */
export function startWorker(
  wb: Workbench,
  { holder = newHolder(), only }: WorkerOptions = {},
): Worker {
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

  // A run that a command started with its own variables is not for a worker that lacks its key.
  const mayCarry = (settings: RunSettings) =>
    only ||
    bindingsOf(settings).every(
      ({ endpoint }) => endpoint.source !== 'environment' || endpoint.baseUrl === wb.env.baseUrl,
    )

  async function takeUpRuns(): Promise<void> {
    const runs = await wb.db.run.findMany({
      where: { state: 'running', id: { notIn: [...carried.keys()], in: only && [...only] } },
      select: { id: true, holder: true, heldAt: true, settings: true },
      orderBy: { id: 'asc' },
    })
    for (const { id, ...lease } of runs) {
      if (carried.size >= MAX_RUNS) return
      const settings = runSettingsSchema.parse(lease.settings)
      if (!mayCarry(settings) || !(await claimRun(wb.db, { id, ...lease }, holder))) continue
      const signals = { leaving: leaving.signal, leavingNow: leavingNow.signal }
      const work = carryRun(wb, {
        run: { id, holder, settings },
        clientFor: clientsFor(settings),
        prompts,
        tools,
        ...signals,
        onError,
      })
      carried.set(
        id,
        work.catch(onError).finally(() => carried.delete(id)),
      )
    }
  }

  const polling = (async () => {
    while (!leaving.signal.aborted) {
      await takeUpRuns().catch(onError)
      await sleep(POLL_MS, null, { signal: leaving.signal }).catch(() => {})
    }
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
