import { z } from 'zod'

/** How a team reviews one dataset. */
export const policySchema = z.object({
  version: z.literal(1).default(1),
  /** A reviewer sees only the figure and the question until they have given their own answer. */
  blind: z.boolean().default(false),
  /** The share of samples that two people are to review. */
  doubleShare: z.number().min(0).max(1).default(0),
})
export type Policy = z.infer<typeof policySchema>

export const policyOf = (row: { policy: unknown } | null | undefined): Policy =>
  policySchema.parse(row?.policy ?? {})

const GOLDEN = (Math.sqrt(5) - 1) / 2

/**
 * Multiples of the golden ratio spread evenly, so that any stretch of a queue holds its share of
 * samples to review twice, and a larger share only adds to them.
 */
export const verdictsWanted = (sampleId: number, { doubleShare }: Policy): 1 | 2 =>
  (sampleId * GOLDEN) % 1 < doubleShare ? 2 : 1
