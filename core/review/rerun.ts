import { z } from 'zod'
import { eventsOf, isUnder, type EventOf, type TraceEvent } from '@/core/trace/events'
import type { Message, ModelRequest } from '@/core/trace/model'
import type { Journal } from '@/core/trace/scope'
import { EDIT_GATE } from './edit'

export const stageSchema = z.enum(['solvers', 'verifier', 'decider', 'gate'])
/** Where a re-run starts to draw afresh. */
export type Stage = z.infer<typeof stageSchema>

const share = z.number().min(0).max(1)

export const rerunRequestSchema = z.object({
  sampleId: z.int32(),
  endpoint: z.string().min(1),
  from: stageSchema.default('solvers'),
  /** Those that are not given stay as the sample last had them. */
  thresholds: z
    .object({ solverConfidence: share, verifierConfidence: share })
    .partial()
    .default({}),
})
export type RerunRequest = z.input<typeof rerunRequestSchema>

const pathsBefore: Record<Stage, string[]> = {
  solvers: [],
  verifier: [EDIT_GATE, 'solver'],
  decider: [EDIT_GATE, 'solver', 'verifier', 'evidence'],
  gate: [EDIT_GATE, 'solver', 'verifier', 'evidence', 'decider', 'revision', 'fresh-verifier'],
}

/** The model calls that a re-run from this stage copies. Tools cost nothing, and run again. */
export const callsBefore = (stage: Stage, events: readonly TraceEvent[]): TraceEvent[] =>
  eventsOf(events, 'model-call').filter(({ path }) =>
    pathsBefore[stage].some((root) => isUnder(path, root)),
  )

type Call = EventOf<'model-call'>

const conversationOf = ({ path }: Call) => path.replace(/\/turn\/\d+$/, '')

const wording = (messages: readonly Message[]) =>
  messages.map(({ parts }) =>
    parts.map((part) => {
      if (part.type !== 'crop') return part.type === 'text' ? part.text : part.image
      const { image, left, top, right, bottom } = part.region
      return [image, left, top, right, bottom]
    }),
  )

/** Whether a recorded call was the answer to this very conversation. */
function answers(call: Call, calls: readonly Call[], { messages }: ModelRequest): boolean {
  const turns = calls
    .slice(0, calls.indexOf(call) + 1)
    .filter((other) => conversationOf(other) === conversationOf(call))
  const asked = messages.filter(({ role }) => role !== 'assistant')
  const replied = wording(messages.filter(({ role }) => role === 'assistant')).flat()
  return (
    JSON.stringify(wording(asked)) === JSON.stringify(wording(turns.flatMap(({ sent }) => sent))) &&
    turns.slice(0, -1).every(({ reply }, turn) => !reply.text || reply.text === replied[turn])
  )
}

/** A journal that takes a step's reply from these events, unless its prompt has changed since. */
export function copyingSteps(journal: Journal, events: readonly TraceEvent[]): Journal {
  const calls = eventsOf(events, 'model-call')
  return {
    step: (path, request, schema, effect) =>
      journal.step(path, request, schema, async () => {
        const call = calls.find((call) => call.path === path)
        // A step at a model call's path is that call, so its request is a model's.
        return call && answers(call, calls, request as ModelRequest)
          ? schema.parse(call.reply)
          : effect()
      }),
  }
}
