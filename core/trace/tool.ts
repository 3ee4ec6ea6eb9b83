import { z } from 'zod'
import { jsonSchema } from './json'
import { regionSchema, type ImageRef } from './region'

export const toolResultSchema = z.object({
  /** False when the call itself was wrong: the model is told why, and may try again. */
  ok: z.boolean(),
  /** All that the model is told. */
  summary: z.string(),
  /** For code and for the full trace. */
  data: jsonSchema.optional(),
  /** Where the tool looked. */
  region: regionSchema.optional(),
  /** What it found there: words, components, bounds. */
  marks: z.array(z.object({ region: regionSchema, label: z.string() })).optional(),
  /** The model is also shown `region`, enlarged. */
  showsCrop: z.boolean().optional(),
})
export type ToolResult = z.infer<typeof toolResultSchema>

/** Values for a program's free names. */
export type Bindings = Record<string, number | string | boolean | null>

export const programOutcomeSchema = z.object({
  /** `failed` is a false assertion; `error` is anything else that stopped the program. */
  status: z.enum(['passed', 'failed', 'error']),
  /** The failed assertion with its values, or the error. */
  detail: z.string(),
})
export type ProgramOutcome = z.infer<typeof programOutcomeSchema>

/** Bad arguments and bad programs are results. Only a broken tool or a missing image throws. */
export interface Toolbox {
  /** One short line for each tool that a model may call, with its arguments. */
  guide: readonly string[]
  call(name: string, args: unknown, images: readonly ImageRef[]): Promise<ToolResult>
  /** OCR of one region: a mark for each word. */
  readText(region: z.infer<typeof regionSchema>): Promise<ToolResult>
  /** Runs a Python program once for each case, in a fresh namespace that holds the case's values. */
  runProgram(code: string, cases: readonly Bindings[]): Promise<ProgramOutcome[]>
}
