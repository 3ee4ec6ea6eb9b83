import { z } from 'zod'
import { checkSchema } from './checks'
import { jsonSchema } from './json'
import { messageSchema, modelReplySchema, roleSchema } from './model'
import { regionSchema } from './region'
import { programOutcomeSchema, toolResultSchema } from './tool'

const confidence = z.number().min(0).max(1)

/** Something that a model says it saw. */
export const evidenceSchema = z.object({
  /** What was looked at, without its value: "label above the March bar". */
  what: z.string(),
  value: z.string(),
  region: regionSchema.nullable(),
})
export type Evidence = z.infer<typeof evidenceSchema>

/** Paths give the tree: `evolve/route`, `solver/primary/turn/2`, `verifier/1`, `gate/schema`. */
const event = <Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, shape: Shape) =>
  z.object({ kind: z.literal(kind), path: z.string(), ...shape })

export const traceEventSchema = z.discriminatedUnion('kind', [
  event('model-call', {
    role: roleSchema,
    temperature: z.number().optional(),
    /** What was added to the conversation since its last call. */
    sent: z.array(messageSchema),
    reply: modelReplySchema,
  }),
  event('tool-call', {
    tool: z.string(),
    args: jsonSchema,
    result: toolResultSchema,
    /** Made by the pipeline, not asked for by a model. */
    automatic: z.boolean(),
  }),
  event('route', {
    topic: z.string(),
    route: z.string(),
    answerType: z.string(),
    tools: z.array(z.string()),
    sketch: z.string(),
    confidence,
  }),
  event('candidate', {
    operator: z.string(),
    question: z.string(),
    choices: z.array(z.string()),
    /** The evolver's own answer, which no other role sees. */
    draftAnswer: z.string(),
  }),
  /** How a candidate ranked among those for its seed. Each mark is from 0 to 1. */
  event('score', {
    imageDependence: confidence,
    lift: confidence,
    answerability: confidence,
    verifiability: confidence,
    textOnly: confidence,
    total: z.number(),
    /** From 1. */
    rank: z.int(),
    of: z.int(),
    reason: z.string(),
  }),
  /** What a model answered with no image, one entry a draw. Null is "the text does not say". */
  event('probe', { answers: z.array(z.string().nullable()) }),
  event('hypothesis', {
    status: z.enum(['answered', 'abstained', 'unavailable']),
    answer: z.string().nullable(),
    /** The solver's reasoning, or why there is no answer. */
    reasoning: z.string(),
    confidence,
    evidence: z.array(evidenceSchema),
  }),
  event('verifier-report', {
    /** The answer under test. */
    answer: z.string(),
    method: z.enum(['back-substitution', 'elimination']).optional(),
    outcome: z.enum(['unrefuted', 'refuted', 'unsure', 'unavailable']),
    confidence,
    summary: z.string(),
    counterEvidence: z.array(evidenceSchema),
    /** In a blind elimination, the letters of the options that it could not rule out. */
    survivors: z.array(z.string()).optional(),
    quantities: z.array(
      z.object({ name: z.string(), value: z.number(), region: regionSchema.nullable() }),
    ),
    program: z.string().nullable(),
  }),
  event('evidence-check', {
    /** Path of the hypothesis that cited it, and its place in that one's evidence. */
    citedBy: z.array(z.object({ hypothesis: z.string(), index: z.int() })),
    claim: evidenceSchema.extend({ region: regionSchema }),
    /** What was read, which may be wider than what was cited. */
    crop: regionSchema,
    read: z.string().nullable(),
    by: z.enum(['ocr', 'reader']),
    status: z.enum(['confirmed', 'contradicted', 'unconfirmed', 'unavailable']),
  }),
  event('program-check', {
    /** Path of the verifier report whose program this is. */
    report: z.string(),
    asGiven: programOutcomeSchema,
    /** Wrong answers that the program let through. */
    passedWrongAnswers: z.array(z.number()),
    /** Quantities whose change made it fail. */
    sensitiveTo: z.array(z.string()),
  }),
  /** An assertion that came with an imported task, tried on the final answer. */
  event('assertion-check', { assertion: z.string(), outcome: programOutcomeSchema }),
  event('decision', {
    action: z.enum(['keep', 'revise', 'rethink', 'skipped', 'unavailable']),
    answer: z.string().nullable(),
    confidence: confidence.nullable(),
    rationale: z.string(),
  }),
  event('check', checkSchema.shape),
  event('fault', { message: z.string() }),
  /** What an importer could not map, kept whole. */
  event('foreign', { source: z.string(), data: jsonSchema }),
])
export type TraceEvent = z.infer<typeof traceEventSchema>
export type EventOf<Kind extends TraceEvent['kind']> = Extract<TraceEvent, { kind: Kind }>

export const TRACE_VERSION = 1
export const traceSchema = z.object({
  version: z.literal(TRACE_VERSION),
  events: z.array(traceEventSchema),
})
export type Trace = z.infer<typeof traceSchema>

export const eventsOf = <Kind extends TraceEvent['kind']>(
  events: readonly TraceEvent[],
  kind: Kind,
): EventOf<Kind>[] => events.filter((event): event is EventOf<Kind> => event.kind === kind)

export const isUnder = (path: string, ancestor: string): boolean =>
  path === ancestor || path.startsWith(`${ancestor}/`)

/** Each check's last word: the probe is judged again once the answer is verified. */
export const checksOf = (events: readonly TraceEvent[]): EventOf<'check'>[] => [
  ...new Map(eventsOf(events, 'check').map((check) => [check.name, check])).values(),
]
