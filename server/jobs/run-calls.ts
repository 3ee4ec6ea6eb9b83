import pLimit from 'p-limit'
import type { EndpointRef, RunSettings } from '@/core/run-settings'
import type { ModelReply, ModelRequest } from '@/core/trace/model'
import type { Db } from '@/server/db/types'
import type { ModelClient } from '@/server/models/client'
import { EndpointUnusable } from '@/server/models/faults'
import { Interrupted } from './context'

export type ClientFor = (endpoint: EndpointRef) => Promise<ModelClient>

interface RunCallsOptions {
  db: Db
  run: { id: number; holder: string; settings: RunSettings }
  clientFor: ClientFor
  /** Aborted when the run is to make no new call. Those in flight are paid for, and go on. */
  stopping: AbortController
  /** Drops the calls in flight too. */
  dropCalls: AbortSignal
}

export interface RunCalls {
  complete(request: ModelRequest): Promise<ModelReply>
  /** What the calls since the last time used. */
  takeUsage(): { promptTokens: number; completionTokens: number; cost: number; simulated: boolean }
}

/** A run's model calls: within its concurrency, and each reserved from its budget beforehand. */
export function runCalls({ db, run, clientFor, stopping, dropCalls }: RunCallsOptions): RunCalls {
  const { id, holder, settings } = run
  const limit = pLimit(settings.concurrency)
  const unused = { promptTokens: 0, completionTokens: 0, cost: 0, simulated: false }
  let usage = { ...unused }

  async function pause(reason: string): Promise<never> {
    stopping.abort()
    await db.run.updateMany({
      where: { id, holder, state: 'running' },
      data: { state: 'paused', reason },
    })
    throw new Interrupted()
  }

  async function call(request: ModelRequest): Promise<ModelReply> {
    if (stopping.signal.aborted) throw new Interrupted()
    const reserved = await db.$executeRaw`
      UPDATE "Run" SET calls = calls + 1
      WHERE id = ${id} AND holder = ${holder} AND state = 'running'
        AND ("maxCalls" IS NULL OR calls < "maxCalls")`
    // Where the run was stopped or taken over instead, this changes nothing.
    if (reserved === 0) return pause('Its budget of model calls is spent. Raise it to go on.')
    try {
      const binding = settings.roles[request.role] ?? settings
      const client = await clientFor(binding.endpoint)
      // A signal of its own, or every call of the run would leave a listener on the shared one.
      const signal = AbortSignal.any([dropCalls])
      const reply = await client(request, { ...binding, maxTokens: settings.maxTokens, signal })
      usage.cost += reply.cost ?? 0
      usage.promptTokens += reply.promptTokens ?? 0
      usage.completionTokens += reply.completionTokens ?? 0
      usage.simulated ||= reply.simulated ?? false
      return reply
    } catch (error) {
      if (dropCalls.aborted) throw new Interrupted()
      if (error instanceof EndpointUnusable) return pause(error.message)
      throw error
    }
  }

  return {
    complete: (request) => limit(call, request),
    takeUsage() {
      const taken = usage
      usage = { ...unused }
      return taken
    },
  }
}
