import { scoreRollouts } from '@/core/curriculum/band'
import { FLAGGED, SECOND_REVIEW, SPELLING_ONLY } from '@/core/review/review'
import { liveReviews, standingOf, standingReviews } from '@/core/review/standing'
import type { AttemptFacts, SampleFacts } from '@/core/review/standing'
import { blocks, checkNameSchema, type Check } from '@/core/trace/checks'
import { Prisma } from '@/server/db/generated/client'

interface Attempt extends AttemptFacts {
  checks: Partial<Record<string, Check['status']>>
  confidence: number | null
  runId?: number | null
  simulated: boolean
}

interface Facts extends SampleFacts<Attempt> {
  /** The latest set. */
  rollouts: { answers: string[]; simulated: boolean } | undefined
  verdictsWanted: number
}

/** The columns that `Sample` caches, from the facts that they follow from. */
export function settledColumns(facts: Facts) {
  const { contract, attempts, reviews, rollouts } = facts
  const { current, state, answer, rationale, doubts, decision, overridden } = standingOf(facts)
  const { passRate, priority } = scoreRollouts(rollouts?.answers ?? [], answer, contract)
  const taught = attempts.find((attempt) => rationale && attempt.rationale === rationale)
  const reviewers = standingReviews(reviews).map(({ reviewer }) => reviewer)
  const flags = {
    [FLAGGED]: liveReviews(reviews).some(({ decision }) => decision === 'flag'),
    [SPELLING_ONLY]: current?.secondLook?.includes(SPELLING_ONLY),
    [SECOND_REVIEW]: reviewers.length === 1 && facts.verdictsWanted > 1,
  }
  const blocking = (name: string) => {
    const status = current?.checks[name]
    return status !== undefined && blocks({ status })
  }
  return {
    state,
    answer,
    rationale,
    doubts,
    decision,
    overridden,
    currentAttemptId: current?.id,
    verdict: current?.verdict ?? 'pending',
    confidence: current?.confidence,
    runId: current?.runId,
    reviewers,
    flags: Object.entries(flags).flatMap(([flag, raised]) => (raised ? flag : [])),
    failedChecks: checkNameSchema.options.filter(blocking),
    simulated: Boolean(current?.simulated || taught?.simulated || rollouts?.simulated),
    passRate,
    priority,
  }
}

/** Their names, for a statement. */
export const SETTLED_COLUMNS =
  Prisma.raw(`"currentAttemptId", verdict, "failedChecks", state, answer,
  rationale, doubts, decision, overridden, simulated, confidence, "runId", reviewers, flags,
  "passRate", priority`)
