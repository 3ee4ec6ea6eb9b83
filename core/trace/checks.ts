import { z } from 'zod'

/** The question gate of section 3.2, cheapest first. */
export const questionChecks = ['unique', 'grounded', 'consistent', 'harder', 'needs-image'] as const
/** The answer gate of equation 1. */
export const answerChecks = ['schema', 'evidence', 'verify', 'program', 'consensus'] as const

/** Comes before both gates, and stands in a trace only where a candidate lost to better ones. */
export const SELECTED = 'selected'

export const checkNameSchema = z.enum([SELECTED, ...questionChecks, ...answerChecks])
export type CheckName = z.infer<typeof checkNameSchema>

export const checkSchema = z.object({
  name: checkNameSchema,
  status: z.enum(['pass', 'fail', 'unavailable', 'not-applicable']),
  /** One plain sentence. */
  reason: z.string(),
  /** Paths of the events that it rests on. */
  support: z.array(z.string()),
})
export type Check = z.infer<typeof checkSchema>

export const blocks = ({ status }: Pick<Check, 'status'>): boolean =>
  status === 'fail' || status === 'unavailable'
