import { InputError } from '@/core/errors'
import { policyOf } from '@/core/review/policy'
import type { ReviewRequest } from '@/core/review/review'
import type { Workbench } from '@/server/workbench'
import { submitReview } from './reviews'

export interface Reviewing extends Workbench {
  reviewer: string
}

/** Verdicts on the answer, which only someone who has seen it can give. */
const ON_THE_ANSWER = ['accept', 'reject', 'relabel']
const COMMITTING = ['blind-answer', ...ON_THE_ANSWER]

/** Whether one of these reviews shows that this reviewer is past their own answer. */
export const hasCommitted = (
  reviews: readonly { reviewer: string; decision: string }[],
  reviewer: string,
): boolean =>
  reviews.some((review) => review.reviewer === reviewer && COMMITTING.includes(review.decision))

/** Those of these samples whose answers this reviewer may not see yet, where they review blind. */
export async function withheldFrom(
  { db, reviewer }: Pick<Reviewing, 'db' | 'reviewer'>,
  ids: number[],
): Promise<Set<number>> {
  const reviews = await db.review.findMany({
    where: { sampleId: { in: ids }, reviewer },
    select: { sampleId: true, reviewer: true, decision: true },
  })
  const on = (id: number) => reviews.filter(({ sampleId }) => sampleId === id)
  return new Set(ids.filter((id) => !hasCommitted(on(id), reviewer)))
}

const NOT_YET = 'This dataset is reviewed blind. Give your own answer to the sample first.'

const SIGHT = `
  SELECT to_char(a."createdAt", 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') AS "createdAt",
    (SELECT policy FROM "ReviewPolicy" WHERE "datasetId" = s."datasetId"),
    ARRAY(SELECT decision FROM "Review" WHERE "sampleId" = s.id AND reviewer = $2) AS decisions
  FROM "Attempt" a JOIN "Sample" s ON s.id = a."sampleId" WHERE a.id = $1`

/** What this reviewer may see of an attempt. Undefined if there is none. */
async function sightOf({ pool, reviewer }: Reviewing, attemptId: number) {
  const { rows } = await pool.query<{ createdAt: string; policy: unknown; decisions: string[] }>({
    name: 'sight',
    text: SIGHT,
    values: [attemptId, reviewer],
  })
  const [row] = rows
  if (!row) return undefined
  const isCommitted = row.decisions.some((decision) => COMMITTING.includes(decision))
  return { createdAt: row.createdAt, isCommitted, isWithheld: policyOf(row).blind && !isCommitted }
}

export async function assertRevealed(wb: Reviewing, attemptId: number): Promise<void> {
  if ((await sightOf(wb, attemptId))?.isWithheld) throw new InputError(NOT_YET)
}

export interface Submission {
  request: ReviewRequest
  attemptCreatedAt: string
  /** The name under which it was given, which may have changed while it waited in the browser. */
  reviewer?: string
}

/** Stores what the review screen sends. It returns nothing, so that it gives nothing away. */
export async function submitFromScreen(wb: Reviewing, submission: Submission): Promise<void> {
  const { db, reviewer } = wb
  const { request, attemptCreatedAt } = submission
  const sight = await sightOf(wb, request.attemptId)
  // A browser keeps unsent verdicts by address, and another data folder may be served there later.
  if (sight?.createdAt !== attemptCreatedAt) {
    throw new InputError('The attempt that it was given on is not in this data folder.')
  }
  if ((submission.reviewer ?? reviewer) !== reviewer) {
    // A repeat of one that is stored has nothing left to do.
    if (await db.review.count({ where: { id: request.id } })) return
    throw new InputError(`It was given as ${submission.reviewer}. Take that name and try again.`)
  }
  // Only the first answer was given blind.
  if (request.decision === 'blind-answer' && sight.isCommitted) return
  if (ON_THE_ANSWER.includes(request.decision) && sight.isWithheld) throw new InputError(NOT_YET)
  await submitReview(wb, request, reviewer)
}
