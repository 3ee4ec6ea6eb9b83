import { z } from 'zod'
import { InputError } from '@/core/errors'
import { errorTypeSchema, type ReviewRequest } from '@/core/review/review'
import type { Workbench } from '@/server/workbench'
import { submitReviews } from '../review/reviews'
import { selectedIds, selectionSchema } from './selection'

/** There is no bulk accept: nobody has seen those answers. */
export const bulkRequestSchema = z.object({
  /** Chosen by the browser, which can so undo a request whose answer it never got. */
  batch: z.uuid(),
  selection: selectionSchema,
  /** How many samples the reviewer was told of. */
  expected: z.int(),
  decision: z.enum(['reject', 'bad-question']),
  errorType: errorTypeSchema.nullable(),
})

// A review's id is its batch's, with the last part given to its sample. A batch can therefore be
// found again, and sending it twice stores nothing new.
const idPrefix = (batch: string, kind: 'verdict' | 'undo') =>
  batch.slice(0, 24) + (kind === 'verdict' ? '0000' : '0001')
const withSample = (prefix: string, sampleId: number) =>
  prefix + sampleId.toString(16).padStart(8, '0')

async function submit(wb: Workbench, reviewer: string, requests: ReviewRequest[]) {
  const outcomes = await submitReviews(wb, reviewer, requests)
  return outcomes.filter(({ refusal }) => refusal === null).length
}

/** Skips the samples that have no attempt yet, since a verdict is on an attempt. */
export async function reviewInBulk(
  wb: Workbench,
  reviewer: string,
  { batch, selection, expected, decision, errorType }: z.infer<typeof bulkRequestSchema>,
): Promise<{ done: number; skipped: number }> {
  const { ids, policy } = await selectedIds(wb, selection)
  if (decision === 'reject' && policy.blind) {
    throw new InputError('This dataset is reviewed blind, so answers are rejected one at a time.')
  }
  if (ids.length !== expected) {
    throw new InputError(
      `The list has changed from ${expected} samples to ${ids.length}, so no verdict was given. Look at it again.`,
    )
  }
  const samples = await wb.db.$queryRaw<{ id: number; attemptId: number }[]>`
    SELECT id, "currentAttemptId" AS "attemptId" FROM "Sample"
    WHERE id = ANY(${ids}::int[]) AND "currentAttemptId" IS NOT NULL ORDER BY id`
  const prefix = idPrefix(batch, 'verdict')
  const requests = samples.map(({ id, attemptId }) => ({
    id: withSample(prefix, id),
    attemptId,
    decision,
    errorType,
  }))
  const done = await submit(wb, reviewer, requests)
  return { done, skipped: ids.length - done }
}

export async function undoBulk(
  wb: Workbench,
  reviewer: string,
  batch: string,
): Promise<{ done: number }> {
  const reviews = await wb.db.review.findMany({
    where: { id: { startsWith: idPrefix(batch, 'verdict') } },
    select: { id: true, sampleId: true, attemptId: true, reviewer: true },
  })
  const author = reviews[0]?.reviewer ?? reviewer
  if (author !== reviewer) throw new InputError(`Only ${author} can undo those verdicts.`)
  const requests = reviews.map(({ id, sampleId, attemptId }): ReviewRequest => {
    const undoId = withSample(idPrefix(batch, 'undo'), sampleId)
    return { id: undoId, attemptId, decision: 'undo', undoes: id }
  })
  return { done: await submit(wb, reviewer, requests) }
}
