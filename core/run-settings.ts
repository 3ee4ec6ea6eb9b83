import { z } from 'zod'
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

export const runModeSchema = z.enum(['verify', 'evolve', 'rerun'])
export type RunMode = z.infer<typeof runModeSchema>

export const runStateSchema = z.enum(['running', 'paused', 'done', 'cancelled'])
export type RunState = z.infer<typeof runStateSchema>

const tuning = {
  /** Model calls in flight. */
  concurrency: z.int().min(1).max(256).default(8),
  /** Further tries of a call after a 429, a 5xx or a dropped connection. */
  retries: z.int().min(0).max(20).default(3),
  /** Questions that the evolver proposes for each seed: the paper's K. */
  candidates: z.int().min(1).max(8).default(1),
  /** Rewrites of a question that fails the question gate. */
  rewrites: z.int().min(0).max(3).default(1),
  /** Models that differ from the endpoint's own, by role. */
  roleModels: z.partialRecord(roleSchema, z.string().min(1)).default({}),
  thresholds: thresholdsSchema.prefault({}),
}

/** Frozen at launch. */
export const runSettingsSchema = z.object({
  ...tuning,
  endpoint: endpointRefSchema,
  model: z.string().min(1),
  promptVersion: z.int(),
})
export type RunSettings = z.infer<typeof runSettingsSchema>

export const launchRequestSchema = z.object({
  ...tuning,
  dataset: z.string(),
  mode: z.enum(['verify', 'evolve']),
  /** `practice`, `environment`, or the id of a saved endpoint. */
  endpoint: z.string().min(1),
  /** Also takes the seeds that an earlier run of this mode finished. */
  again: z.boolean().default(false),
  /** At most this many seeds. */
  limit: z.int().min(1).optional(),
  /** The run pauses when it has made this many model calls. */
  maxCalls: z.int32().min(1).optional(),
})
export type LaunchRequest = z.input<typeof launchRequestSchema>
