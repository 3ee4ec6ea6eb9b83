import { z } from 'zod'
import { contractSchema } from '@/core/answers'
import { InputError } from '@/core/errors'
import { seededRandom } from '@/core/random'
import { planDraw, upperBound } from './bound'
import { percent } from './percent'

export const goalSchema = z.object({
  target: z.number().min(0.0001).max(0.5).default(0.01),
  confidence: z.number().min(0.5).max(0.999).default(0.95),
  expected: z.number().min(0).max(0.5).default(0.002),
  power: z.number().min(0.5).max(0.99).default(0.8),
  /** Spends all that is left of the allowance, in place of half. */
  last: z.boolean().default(false),
})
export type AuditGoal = z.infer<typeof goalSchema>

const planSchema = goalSchema.extend({
  /** Its own part of the allowance, which is one less the confidence. */
  risk: z.number(),
  size: z.int(),
  /** The most errors with which it passes. */
  allowed: z.int(),
  /** The audits before it of releases that share a sample with its own. */
  earlier: z.array(z.int()),
})
export type Plan = z.infer<typeof planSchema>

const endSchema = z.object({
  how: z.enum(['closed', 'abandoned']),
  at: z.iso.datetime(),
  by: z.string(),
  wrong: z.int(),
  /** Never answered, or never ruled on. */
  unsettled: z.int(),
  /** Labels ruled right by the person whose blind answer had differed. */
  selfRuled: z.int(),
  reviewers: z.array(z.string()),
})

export const AUDIT_VERSION = 1

const drawn = {
  version: z.literal(AUDIT_VERSION, 'A newer VeriEvol made this audit. Update to read it.'),
  createdAt: z.iso.datetime(),
  createdBy: z.string(),
  seed: z.int(),
  population: z.int(),
  size: z.int(),
  end: endSchema.nullable(),
}

export const auditRecordSchema = z.discriminatedUnion('of', [
  z.object({ of: z.literal('release'), ...drawn, release: z.string(), plan: planSchema }),
  /** `stopped` counts the rejects that fail each check. */
  z.object({ of: z.literal('rejects'), ...drawn, stopped: z.record(z.string(), z.int()) }),
])
export type AuditRecord = z.infer<typeof auditRecordSchema>
export type Audit = AuditRecord & { id: number }
export type ReleaseAudit = Extract<Audit, { of: 'release' }>

export const auditOf = ({ id, record }: { id: number; record: unknown }): Audit => ({
  id,
  ...auditRecordSchema.parse(record),
})

export const drawnRowSchema = z.object({
  question: z.string(),
  choices: z.array(z.string()),
  contract: contractSchema,
  images: z.array(z.string()),
  label: z.string(),
  /** The label is a reviewer's, and not the attempt's. */
  overridden: z.boolean(),
  failedChecks: z.array(z.string()),
})
export type DrawnRow = z.infer<typeof drawnRowSchema>

/** Less risk than this would need an absurd draw, and rounding leaves such crumbs. */
const LEAST_RISK = 1e-6

/**
 * Every audit of overlapping releases spends its risk for good, whatever became of it. So the
 * chance that any of them certifies falsely stays within one less the confidence.
 */
export function planAudit(
  goal: AuditGoal,
  rows: number,
  earlier: readonly { id: number; plan: Pick<Plan, 'risk'> }[],
): Plan {
  const spent = earlier.reduce((sum, { plan }) => sum + plan.risk, 0)
  const risk = (1 - goal.confidence - spent) / (goal.last ? 1 : 2)
  if (risk < LEAST_RISK) {
    throw new InputError(
      `Earlier audits of these samples have spent a risk of ${percent(spent)}, so another must state a confidence below ${percent(1 - spent)}.`,
    )
  }
  const draw = planDraw({ ...goal, risk }, rows)
  // Reading every row leaves nothing to chance.
  return { ...goal, ...draw, risk: draw.size < rows ? risk : 0, earlier: earlier.map((a) => a.id) }
}

/** Places among the rows, none twice, in the order of their review. */
export const drawPlaces = (seed: number, rows: number, size: number): number[] =>
  seededRandom('audit', seed)
    .shuffled(Array.from({ length: rows }, (_, place) => place))
    .slice(0, size)

/** Null unless it was closed. What is unsettled counts as wrong, so stopping early gains nothing. */
export function resultOf({ end, size, population, plan }: ReleaseAudit) {
  if (end?.how !== 'closed') return null
  const errors = end.wrong + end.unsettled
  const upper = size === population ? errors / size : upperBound(errors, size, plan.risk)
  return { errors, upper, passed: errors <= plan.allowed }
}
