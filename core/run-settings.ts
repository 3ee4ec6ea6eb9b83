import { z } from 'zod'
import { budgetSchema } from './budget'
import { bandSchema } from './curriculum/band'
import { customOperatorSchema } from './evolve/custom-operator'
import { mixSchema } from './evolve/mix'
import { presetSchema } from './presets'
import { storable } from './storable'
import { roleSchema } from './trace/model'

const share = z.number().min(0).max(1)

/** Every threshold of both gates. The paper gives the first two; the rest are ours. */
export const thresholdsSchema = z.object({
  solverConfidence: share.default(0.75),
  verifierConfidence: share.default(0.8),
  routeConfidence: share.default(0.6),
  /** Word-pair overlap from which two questions on one image are duplicates. */
  duplicateSimilarity: share.default(0.8),
})
export type Thresholds = z.infer<typeof thresholdsSchema>

export const baseUrlSchema = z
  .url({ protocol: /^https?$/, error: 'must be an http or https address' })
  // An address is shown in the browser and stored with each run, where no secret may be.
  .refine((url) => !/^https?:\/\/[^/]*@/i.test(url), 'must not hold a user name or password')
  .transform((url) => url.replace(/\/+$/, ''))

/** Where a run's calls go. It says where the key is kept, and never holds it. */
export const endpointRefSchema = z.discriminatedUnion('source', [
  z.object({ source: z.literal('practice') }),
  z.object({ source: z.literal('environment'), baseUrl: baseUrlSchema }),
  z.object({ source: z.literal('saved'), baseUrl: baseUrlSchema, id: z.uuid() }),
])
export type EndpointRef = z.infer<typeof endpointRefSchema>

/** US dollars for a million tokens. */
export const pricesSchema = z.object({ prompt: z.number().min(0), completion: z.number().min(0) })
export type Prices = z.infer<typeof pricesSchema>

/** A model at an endpoint. */
export const bindingSchema = z.object({
  endpoint: endpointRefSchema,
  model: z.string().min(1),
  preset: presetSchema,
  prices: pricesSchema.nullable(),
})
export type Binding = z.infer<typeof bindingSchema>

export const launchModeSchema = z.enum(['verify', 'evolve', 'rollouts', 'calibrate'])
export type LaunchMode = z.infer<typeof launchModeSchema>
export const runModeSchema = z.enum([...launchModeSchema.options, 'rerun'])
export type RunMode = z.infer<typeof runModeSchema>

export const runStateSchema = z.enum(['running', 'paused', 'done', 'cancelled'])
export type RunState = z.infer<typeof runStateSchema>

/** Appendix A's group size. */
export const DEFAULT_DRAWS = 16

const tuning = {
  /** Model calls in flight. */
  concurrency: z.int().min(1).max(256).default(8),
  /** Further tries of a call after a 429, a 5xx or a dropped connection. */
  retries: z.int().min(0).max(20).default(3),
  /** The longest reply, thinking included. Without it, the endpoint's own limit holds. */
  maxTokens: z.int().min(16).optional(),
  /** Questions that the evolver proposes for each seed: the paper's K. */
  candidates: z.int().min(1).max(8).default(3),
  /** How many of them go on to be verified. */
  keep: z.int().min(1).max(8).default(2),
  /** Rewrites of a question that fails the question gate. */
  rewrites: z.int().min(0).max(3).default(1),
  /** Accepted samples are evolved again until they reach this round. */
  rounds: z.int().min(1).max(5).default(1),
  /** The student's draws on each accepted sample. An evolve run makes none unless it is set. */
  draws: z.int().min(1).max(256).optional(),
  band: bandSchema.prefault({}),
  mix: mixSchema.prefault({}),
  /** Shifts the mix toward the operators that have paid on each route. */
  adaptive: z.boolean().default(false),
  thresholds: thresholdsSchema.prefault({}),
}

/** Frozen at launch. */
export const runSettingsSchema = z.object({
  ...tuning,
  ...bindingSchema.shape,
  /** The roles that do not use the run's own model. */
  roles: z.partialRecord(roleSchema, bindingSchema).default({}),
  customOperators: z.array(customOperatorSchema).default([]),
  promptVersion: z.int(),
})
export type RunSettings = z.infer<typeof runSettingsSchema>

/** The run's own model, and each role's that differs. */
export const bindingsOf = (settings: RunSettings): Binding[] => [
  settings,
  ...Object.values(settings.roles),
]

/** `practice`, `environment`, or a saved endpoint's id or name; then `:<model>` for another of its models. */
const endpointChoice = z.string().min(1)

export const launchRequestSchema = z.object({
  ...tuning,
  dataset: z.string(),
  mode: launchModeSchema,
  endpoint: endpointChoice,
  roles: z.partialRecord(roleSchema, endpointChoice).default({}),
  /** What an evolve run starts from. Samples are those that are in, by priority, within the band. */
  from: z.enum(['seeds', 'samples']).default('seeds'),
  /** Narrows the seeds, and with them their samples. */
  seeds: z
    .object({
      ids: z.array(z.int32()).max(10_000).optional(),
      /** Part of the question or the source id. */
      search: z.string().overwrite(storable).trim().max(200).optional(),
      form: z.enum(['multiple-choice', 'open']).optional(),
    })
    .default({}),
  /** Also takes what an earlier run of this mode finished. */
  again: z.boolean().default(false),
  /** At most this many seeds or samples. */
  limit: z.int().min(1).optional(),
  ...budgetSchema.shape,
})
export type LaunchRequest = z.input<typeof launchRequestSchema>
export type Launch = z.output<typeof launchRequestSchema>
