import { z } from 'zod'
import { sameLabel } from '@/core/answers'
import { thresholdsSchema } from '@/core/run-settings'
import { answerChecks, checkNameSchema, questionChecks } from '@/core/trace/checks'
import type { Check, CheckName } from '@/core/trace/checks'
import { checksOf, type TraceEvent } from '@/core/trace/events'
import { rules } from '@/core/verify/answer-gate'
import type { FinalAnswer } from '@/core/verify/final-answer'

/** Without the schema check there may be no answer at all, so that one stays on. */
export const switchable = [...questionChecks, 'evidence', 'verify', 'program', 'consensus'] as const

/** Another setting of the gate than the one that the samples went through. */
export const gateSchema = thresholdsSchema
  .pick({ solverConfidence: true, verifierConfidence: true })
  .extend({ off: z.array(z.enum(switchable)).max(switchable.length).default([]) })
export type Gate = z.infer<typeof gateSchema>

export const describeGate = ({ solverConfidence, verifierConfidence, off }: Gate): string =>
  `Unreviewed samples pass the gate again, with solvers at ${solverConfidence} and the verifier at ${verifierConfidence}${off.length > 0 ? `, without these checks: ${off.join(', ')}` : ''}.`

/** For each check that does not simply pass, the highest threshold that it meets, or why none. */
export const profileSchema = z.partialRecord(
  checkNameSchema,
  z.union([z.number(), z.enum(['fail', 'unknown'])]),
)
export type Profile = z.infer<typeof profileSchema>

const thresholdOf: Partial<Record<CheckName, 'solverConfidence' | 'verifierConfidence'>> = {
  verify: 'verifierConfidence',
  consensus: 'solverConfidence',
}
const DEFAULTS = thresholdsSchema.parse({})

/** A check can change only at a confidence in the trace, so the gate's own rule is tried at each. */
export function profileOf(
  events: readonly TraceEvent[],
  final: FinalAnswer | null,
  answer: string | null,
): Profile {
  const profile: Profile = {}
  const note = ({ name, status }: Pick<Check, 'name' | 'status'>) => {
    if (status === 'fail') profile[name] = 'fail'
    if (status === 'unavailable') profile[name] = 'unknown'
  }
  checksOf(events).forEach(note)
  // An imported source may have chosen another answer than the one that our gate would judge.
  if (!final || !answer || !sameLabel(final.answer, answer, final.contract)) {
    for (const name of answerChecks) profile[name] ??= 'unknown'
    return profile
  }
  const confidences = [...final.supporters, final.report].map((event) => event?.confidence ?? 0)
  for (const [step, level] of [...new Set(confidences)].sort((a, b) => a - b).entries()) {
    const thresholds = { ...DEFAULTS, solverConfidence: level, verifierConfidence: level }
    for (const name of ['verify', 'consensus'] as const) {
      const [status] = rules[name](final, thresholds)
      if (status === 'pass') profile[name] = level
      else if (step === 0) note({ name, status })
    }
  }
  return profile
}

export interface Passage {
  verdict: 'accepted' | 'rejected' | 'unknown'
  failed: CheckName[]
  /** A check that is on never ran, or gave no usable reply. */
  isPartial: boolean
}

export function passageOf(profile: Profile, gate: Gate): Passage {
  const on = (Object.keys(profile) as CheckName[]).filter(
    (name) => !gate.off.some((o) => o === name),
  )
  const failed = on.filter((name) => {
    const [limit, threshold] = [profile[name], thresholdOf[name]]
    return limit === 'fail' || (typeof limit === 'number' && threshold && limit < gate[threshold])
  })
  const isPartial = on.some((name) => profile[name] === 'unknown')
  const verdict = failed.length > 0 ? 'rejected' : isPartial ? 'unknown' : 'accepted'
  return { verdict, failed, isPartial }
}
