import { agreesWithSupplied, contractSchema } from '@/core/answers'
import { bitOf } from '@/core/audit/signs'
import { scoreRollouts } from '@/core/curriculum/band'
import { errorTypeSchema, type ErrorType } from '@/core/review/review'
import { standingReviews, type ReviewFacts } from '@/core/review/standing'
import { Prisma } from '@/server/db/generated/client'
import { SEED_QUESTION } from '../settle'
import type { Reviewed } from './fact-table'

export interface History {
  decision: string
  route: string | null
  operator: string | null
  contract: unknown
  supplied: string | null
  passRate: number | null
  /** Where a reviewer changed the label: its pass rate is then no longer the machine's answer's. */
  draws: string[] | null
  reviews: (ReviewFacts & { sequence: number; errorType: ErrorType | null; machine: string })[]
}

/** The `History` of a sample `s` that has been reviewed. */
export const historySql = Prisma.sql`CASE WHEN s.decision IS NOT NULL THEN json_build_object(
  'decision', s.decision, 'route', s.route, 'operator', s.operator, 'contract', s.contract,
  'passRate', s."passRate",
  'supplied', CASE WHEN s.key = ${SEED_QUESTION} THEN (SELECT answer FROM "Seed" WHERE id = s."seedId") END,
  'draws', CASE WHEN s.overridden THEN
    (SELECT answers FROM "RolloutSet" WHERE "sampleId" = s.id ORDER BY id DESC LIMIT 1) END,
  'reviews', ARRAY(SELECT row_to_json(review) FROM (
    SELECT id, sequence, "attemptId", reviewer, decision, "errorType", undoes, ruling,
      (SELECT verdict FROM "Attempt" WHERE id = "attemptId") AS machine
    FROM "Review" WHERE "sampleId" = s.id ORDER BY sequence) review)) END`

/** A review settles doubts and changes labels, so these signs are worked out from the machine's answer. */
export function signsBeforeReview(history: History, answer: string | null): number {
  const { supplied, draws } = history
  const contract = () => contractSchema.parse(history.contract)
  const { passRate } = draws ? scoreRollouts(draws, answer, contract()) : history
  const conflicts =
    answer !== null &&
    supplied !== null &&
    agreesWithSupplied(answer, supplied, contract()).outcome !== 'equal'
  return (conflicts ? bitOf('conflict') : 0) | (passRate === 0 ? bitOf('unreached') : 0)
}

export function reviewedOf({ decision, route, operator, reviews }: History): Reviewed {
  // An adjudicator has read the others' verdicts, so a ruling is no opinion of its own.
  const own = standingReviews(reviews.filter(({ ruling }) => !ruling))
  const attempts = new Map(own.map(({ attemptId, machine }) => [attemptId, machine]))
  const found = standingReviews(reviews).map(({ errorType }) => errorType)
  const types = errorTypeSchema.options.filter((type) => found.includes(type))
  return {
    isWrong: decision !== 'accept',
    opinions: Array.from(attempts, ([id, machine]) => ({
      machine,
      said: own
        .filter(({ attemptId }) => attemptId === id)
        .map(({ reviewer, decision }) => ({
          reviewer,
          verdict: decision === 'accept' ? 'accepted' : 'rejected',
        })),
    })),
    errors: types.length > 0 ? { route, operator, types } : null,
  }
}
