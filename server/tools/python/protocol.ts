import { z } from 'zod'
import { programOutcomeSchema } from '@/core/trace/tool'

export interface TimeLimits {
  /** Processor time for all the cases of one request, so that a busy machine does not shorten it. */
  cpuMs: number
  /** Clock time, for code that cannot be interrupted. Passing it costs the process. */
  clockMs: number
}

export interface Request {
  /** The JSON text that `runner.py` is given. */
  job: string
  limits: TimeLimits
}

const caseResultSchema = programOutcomeSchema.extend({ output: z.string() })
export type CaseResult = z.infer<typeof caseResultSchema>

export const replySchema = z.object({
  /** The cases that finished, in order. */
  results: z.array(caseResultSchema),
  /** Why the others did not. */
  stopped: z.enum(['time', 'crash']).optional(),
  /** The interpreter cannot be used again. */
  spent: z.boolean(),
})
export type Reply = z.infer<typeof replySchema>
