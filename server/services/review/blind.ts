import { InputError } from '@/core/errors'
import type { ReviewRequest } from '@/core/review/review'
import type { Db } from '@/server/db/types'
import type { Workbench } from '@/server/workbench'
import { submitReview } from '../reviews'
import { reviewPolicy } from './policy'

export interface Reviewing extends Workbench {
  reviewer: string
}

/** Verdicts on the answer, which only someone who has seen it can give. */
const ON_THE_ANSWER = ['accept', 'reject', 'relabel']

/** Whether one of these reviews shows that this reviewer is past their own answer. */
export const hasCommitted = (
  reviews: readonly { reviewer: string; decision: string }[],
  reviewer: string,
): boolean =>
  reviews.some(
    (review) =>
      review.reviewer === reviewer && ['blind-answer', ...ON_THE_ANSWER].includes(review.decision),
  )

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

const isCommitted = async (db: Db, reviewer: string, sampleId: number) =>
  (await withheldFrom({ db, reviewer }, [sampleId])).size === 0

export async function assertRevealed(
  db: Db,
  reviewer: string,
  { id, datasetId }: { id: number; datasetId: number },
): Promise<void> {
  if (!(await reviewPolicy(db, datasetId)).blind) return
  if (!(await isCommitted(db, reviewer, id))) {
    throw new InputError(
      'This dataset is reviewed blind. Give your own answer to the sample first.',
    )
  }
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
  const attempt = await db.attempt.findUnique({
    where: { id: request.attemptId },
    select: { createdAt: true, sample: { select: { id: true, datasetId: true } } },
  })
  // A browser keeps unsent verdicts by address, and another data folder may be served there later.
  if (attempt?.createdAt.toISOString() !== attemptCreatedAt) {
    throw new InputError('The attempt that it was given on is not in this data folder.')
  }
  if ((submission.reviewer ?? reviewer) !== reviewer) {
    // A repeat of one that is stored has nothing left to do.
    if (await db.review.count({ where: { id: request.id } })) return
    throw new InputError(`It was given as ${submission.reviewer}. Take that name and try again.`)
  }
  // Only the first answer was given blind.
  if (request.decision === 'blind-answer' && (await isCommitted(db, reviewer, attempt.sample.id))) {
    return
  }
  if (ON_THE_ANSWER.includes(request.decision)) await assertRevealed(db, reviewer, attempt.sample)
  await submitReview(wb, request, reviewer)
}
