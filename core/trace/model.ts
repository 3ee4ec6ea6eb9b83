import { z } from 'zod'
import { imageHashSchema, regionSchema } from './region'

export const roles = [
  'router',
  'evolver',
  'judge',
  'probe',
  'solver',
  'verifier',
  'reader',
  'decider',
  'student',
] as const
export const roleSchema = z.enum(roles)
export type Role = z.infer<typeof roleSchema>

export const partSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.literal('image'), image: imageHashSchema }),
  z.object({ type: z.literal('crop'), region: regionSchema }),
])
export type Part = z.infer<typeof partSchema>

export const text = (text: string): Part => ({ type: 'text', text })

export const messageSchema = z.object({
  role: z.enum(['system', 'user', 'assistant']),
  parts: z.array(partSchema),
})
export type Message = z.infer<typeof messageSchema>

export interface ModelRequest {
  role: Role
  temperature: number
  messages: Message[]
  /** Tells apart requests that are otherwise alike, which a cache would answer with one draw. */
  seed?: number
  /** The JSON Schema of the reply, for an endpoint that can hold its model to one. */
  schema?: Record<string, unknown>
}

/** What an endpoint sent, before any parsing. An imported reply has only its text. */
export const modelReplySchema = z.object({
  text: z.string(),
  reasoning: z.string().optional(),
  finish: z.enum(['stop', 'truncated', 'refused']).optional(),
  model: z.string().optional(),
  promptTokens: z.int().optional(),
  completionTokens: z.int().optional(),
  /** In US dollars, where the endpoint or its saved prices say. */
  cost: z.number().optional(),
  ms: z.number().optional(),
  simulated: z.boolean().optional(),
})
export type ModelReply = z.infer<typeof modelReplySchema>

/** The `system_fingerprint` by which the practice model owns up, wherever it is served from. */
export const SIMULATED_FINGERPRINT = 'verievol-simulated'
