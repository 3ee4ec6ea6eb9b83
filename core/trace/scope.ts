import type { z } from 'zod'
import type { TraceEvent } from './events'
import type { ModelReply, ModelRequest } from './model'
import { toolResultSchema, type Toolbox, type ToolResult } from './tool'

export interface Journal {
  /** Runs the effect, unless its result for this path and request is already kept. */
  step<T>(
    path: string,
    request: unknown,
    schema: z.ZodType<T>,
    effect: () => Promise<T>,
  ): Promise<T>
}

/** All that a pipeline can do to the world. */
export interface Effects {
  journal: Journal
  complete(request: ModelRequest): Promise<ModelReply>
  tools: Toolbox
}

type Unplaced<Event> = Event extends unknown ? Omit<Event, 'path'> : never

/** A place in a trace. Steps are journalled, and events recorded, under its path. */
export interface Scope {
  path: string
  effects: Effects
  /** The whole trace so far, shared by every scope in it. */
  events: TraceEvent[]
  at(...segments: (string | number)[]): Scope
  emit<Event extends Unplaced<TraceEvent>>(event: Event): Event & { path: string }
  step<T>(request: unknown, schema: z.ZodType<T>, effect: () => Promise<T>): Promise<T>
}

export function openScope(effects: Effects, events: TraceEvent[] = [], path = ''): Scope {
  return {
    path,
    effects,
    events,
    at: (...segments) =>
      openScope(effects, events, [...(path ? [path] : []), ...segments].join('/')),
    emit(event) {
      const placed = { ...event, path }
      events.push(placed)
      return placed
    },
    step: (request, schema, effect) => effects.journal.step(path, request, schema, effect),
  }
}

export async function recordTool(
  scope: Scope,
  call: { tool: string; args: z.JSONType; automatic: boolean },
  effect: () => Promise<ToolResult>,
): Promise<ToolResult> {
  const result = await scope.step(call, toolResultSchema, effect)
  scope.emit({ kind: 'tool-call', ...call, result })
  return result
}

/** Like Promise.all, but a fault waits for the rest, whose paid calls must reach the journal. */
export async function together<T extends readonly unknown[] | []>(
  work: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  await Promise.allSettled(work)
  return Promise.all(work)
}
