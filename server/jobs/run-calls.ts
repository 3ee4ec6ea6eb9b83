import { reservationFor } from '@/core/call-size'
import type { EndpointRef, RunSettings } from '@/core/run-settings'
import type { ModelReply, ModelRequest } from '@/core/trace/model'
import { StoreUnavailable } from '@/server/images/errors'
import type { ModelClient } from '@/server/models/client'
import { EndpointUnusable } from '@/server/models/faults'
import { Interrupted } from './context'
import type { Meter } from './meter'

export type ClientFor = (endpoint: EndpointRef) => Promise<ModelClient>

interface RunCallsOptions {
  settings: RunSettings
  meter: Meter
  clientFor: ClientFor
  pause(reason: string): Promise<void>
  /** Drops the calls in flight. */
  dropCalls: AbortSignal
}

/** A run's model calls, each with a slot and a reservation from its budgets. */
export function runCalls(options: RunCallsOptions): (request: ModelRequest) => Promise<ModelReply> {
  const { settings, meter, clientFor, pause, dropCalls } = options
  return async (request) => {
    const binding = { ...(settings.roles[request.role] ?? settings), maxTokens: settings.maxTokens }
    let settle, reply
    try {
      const client = await clientFor(binding.endpoint)
      settle = await meter.reserve((largest) => reservationFor(request, binding, largest))
      // A signal of its own, or every call of the run would leave a listener on the shared one.
      reply = await client(request, { ...binding, signal: AbortSignal.any([dropCalls]) })
      return reply
    } catch (error) {
      if (error instanceof EndpointUnusable || error instanceof StoreUnavailable)
        await pause(error.message)
      else if (!dropCalls.aborted) throw error
      throw new Interrupted()
    } finally {
      settle?.(reply)
    }
  }
}
