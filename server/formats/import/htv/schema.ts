import { z } from 'zod'
import type { Json } from '../../records'

// Values come from JSON.parse, so walking them again would prove nothing.
const json = z.custom<Json>()
const jsonObject = z.record(z.string(), json)
const texts = z.array(z.string()).default([])
const confidence = z.number().min(0).max(1)

export const taskSchema = z
  .object({
    sample_id: z.string(),
    question: z.string(),
    images: texts,
    context: z.string().nullish(),
    choices: z.array(z.string()).nullish(),
  })
  .catchall(json)

const citationSchema = z.object({
  source: z.string().default(''),
  content: z.string().default(''),
  bbox: z.array(z.number()).nullish(),
  artifact_path: z.string().nullish(),
})
export type Citation = z.infer<typeof citationSchema>

const candidateSchema = z.object({
  status: z.enum(['answered', 'abstain']),
  label: json.optional(),
  answer_text: z.string().nullish(),
  confidence,
  concise_reasoning: z.string().default(''),
  evidence: z.array(citationSchema).default([]),
  abstain_reason: z.string().nullish(),
})
export type Candidate = z.infer<typeof candidateSchema>

const reportSchema = z.object({
  pass_verification: z.boolean(),
  confidence,
  issues: texts,
  missing_evidence: texts,
  summary: z.string().default(''),
})
export type Report = z.infer<typeof reportSchema>

export const toolStepSchema = z.object({
  action: z.literal('tool'),
  thought: z.string().nullish(),
  tool_name: z.string(),
  arguments: json.default({}),
  raw_model_text: z.string().optional(),
  tool_result: z.object({
    ok: z.boolean(),
    summary: z.string(),
    data: jsonObject.default({}),
    artifacts: texts,
  }),
})
export type ToolStep = z.infer<typeof toolStepSchema>

export const stepSchema = z.discriminatedUnion('action', [
  toolStepSchema,
  z.object({ action: z.literal('final'), raw_model_text: z.string() }),
])

const runOf = <Output extends z.ZodType>(output: Output) =>
  z.object({ output, steps: z.array(json).default([]) })

const checksSchema = z.object({
  items: z.array(z.object({ name: z.string(), passed: z.boolean(), details: z.string() })),
})

export const variants = ['solver_primary', 'solver_secondary', 'solver_tiebreaker'] as const
export type Variant = (typeof variants)[number]
const variantSchema = z.enum(variants)

export const finishedTraceSchema = z.object({
  solver_primary: runOf(candidateSchema),
  solver_secondary: runOf(candidateSchema),
  solver_tiebreaker: runOf(candidateSchema).nullish(),
  candidate_verifiers: z.partialRecord(variantSchema, runOf(reportSchema)).default({}),
  selection: z.object({
    accepted: z.boolean(),
    selected_solver_variant: variantSchema.nullish(),
  }),
  deterministic_checks: checksSchema,
})
export type FinishedTrace = z.infer<typeof finishedTraceSchema>

export const resultSchema = z.object({
  status: z.enum(['accepted', 'abstain', 'needs_review']),
  solver_primary: json,
  solver_secondary: json,
  solver_tiebreaker: json.default(null),
  candidate_verifiers: jsonObject.default({}),
  deterministic_checks: json,
  selected_solver_variant: json.default(null),
  failure_reasons: texts,
})
