import pLimit from 'p-limit'
import { budgets } from '@/core/budget'
import type { EndpointRef, RunSettings } from '@/core/run-settings'
import type { ModelReply, ModelRequest } from '@/core/trace/model'
import { patiently } from '@/server/db/outage'
import type { Db } from '@/server/db/types'
import { StoreUnavailable } from '@/server/images/errors'
import type { ModelClient } from '@/server/models/client'
import { EndpointUnusable } from '@/server/models/faults'
import { Interrupted } from './context'
import type { Meter } from './meter'

export type ClientFor = (endpoint: EndpointRef) => Promise<ModelClient>

interface RunCallsOptions {
  db: Db
  run: { id: number; holder: string; settings: RunSettings }
  meter: Meter
  clientFor: ClientFor
  /** Aborted when the run is to make no new call. Those in flight are paid for, and go on. */
  stopping: AbortController
  /** Drops the calls in flight too. */
  dropCalls: AbortSignal
}

/** A run's model calls: within its concurrency, and each reserved from its budgets beforehand. */
export function runCalls(options: RunCallsOptions): (request: ModelRequest) => Promise<ModelReply> {
  const { db, run, meter, clientFor, stopping, dropCalls } = options
  const { id, holder, settings } = run
  const limit = pLimit(settings.concurrency)

  async function pause(reason: string): Promise<never> {
    stopping.abort()
    await db.run.updateMany({
      where: { id, holder, state: 'running' },
      data: { state: 'paused', reason },
    })
    throw new Interrupted()
  }

  async function countCall(): Promise<void> {
    if (stopping.signal.aborted) throw new Interrupted()
    const counted = await db.$executeRaw`
      UPDATE "Run" SET calls = calls + 1
      WHERE id = ${id} AND holder = ${holder} AND state = 'running'
        AND ("maxCalls" IS NULL OR calls < "maxCalls")`
    // Where the run was stopped or taken over instead, this changes nothing.
    if (counted === 0) await pause(budgets.maxCalls.spent)
  }

  async function call(request: ModelRequest): Promise<ModelReply> {
    if (stopping.signal.aborted) throw new Interrupted()
    const obstacle = await meter.reserve()
    if (obstacle) return pause(obstacle)
    let reply: ModelReply | undefined
    try {
      const binding = settings.roles[request.role] ?? settings
      const client = await clientFor(binding.endpoint)
      await patiently(countCall, stopping.signal)
      // A signal of its own, or every call of the run would leave a listener on the shared one.
      const signal = AbortSignal.any([dropCalls])
      reply = await client(request, { ...binding, maxTokens: settings.maxTokens, signal })
      return reply
    } catch (error) {
      if (dropCalls.aborted) throw new Interrupted()
      if (error instanceof EndpointUnusable || error instanceof StoreUnavailable)
        return pause(error.message)
      throw error
    } finally {
      meter.settle(reply)
    }
  }

  return (request) => limit(call, request)
}
