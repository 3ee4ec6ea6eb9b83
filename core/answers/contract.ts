import { z } from 'zod'

/** The rows of the paper's table 11, in order. */
export const contractKinds = [
  'choice',
  'number',
  'fraction',
  'expression',
  'equation',
  'coordinate',
  'list',
  'boolean',
  'region',
  'category',
  'rationale',
  'assertion',
] as const
export const contractKindSchema = z.enum(contractKinds)
export type ContractKind = z.infer<typeof contractKindSchema>

/** Two values are one answer when they are within either bound. */
const toleranceSchema = z.object({
  absolute: z.number().nonnegative().optional(),
  /** A share of the larger magnitude, so that neither side is privileged. */
  relative: z.number().nonnegative().max(1).optional(),
})
export type Tolerance = z.infer<typeof toleranceSchema>

const measured = {
  tolerance: toleranceSchema.optional(),
  /** The question asks for this many decimal places, so both values are rounded to them. */
  decimals: z.int().min(0).max(15).optional(),
  /** The unit of a number that is written without one, and of the tolerance. */
  unit: z.string().min(1).max(40).optional(),
}

/** Whether the order of a list's items counts. */
const ordered = z.boolean().optional()

/** Each name, with the other spellings that mean it. */
const aliases = z.record(z.string(), z.array(z.string())).optional()

/** A checker's whole specification. */
export const contractSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('choice'), choices: z.array(z.string()).max(26) }),
  z.object({ kind: z.literal('number'), ...measured }),
  z.object({ kind: z.literal('fraction'), ...measured }),
  z.object({ kind: z.literal('expression'), ordered, ...measured }),
  z.object({ kind: z.literal('equation') }),
  z.object({ kind: z.literal('coordinate'), ...measured }),
  z.object({ kind: z.literal('list'), ordered, aliases, ...measured }),
  z.object({ kind: z.literal('boolean') }),
  z.object({
    kind: z.literal('region'),
    /** The intersection over union at which two boxes are one answer. */
    minOverlap: z.number().gt(0).max(1).optional(),
  }),
  z.object({ kind: z.literal('category'), aliases }),
  z.object({ kind: z.literal('rationale') }),
  z.object({
    kind: z.literal('assertion'),
    /** Relations over `answer` or its named parts, such as `w * h = 12`. Without any, values are compared. */
    assertions: z.array(z.string()).max(20).optional(),
    ...measured,
  }),
])
export type Contract = z.infer<typeof contractSchema>

/** Free-form reasoning cannot be checked by rule, so it serves SFT and never RL. */
export const hasChecker = (contract: Contract): boolean => contract.kind !== 'rationale'
