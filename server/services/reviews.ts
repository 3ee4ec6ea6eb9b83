import { compareAnswers, contractSchema, extractAnswer, readAnswer } from '@/core/answers'
import type { Contract } from '@/core/answers'
import { InputError } from '@/core/errors'
import {
  reviewRequestSchema,
  stateSchema,
  type ReviewRequest,
  type State,
} from '@/core/review/review'
import type { Workbench } from '@/server/workbench'
import { lockSamples, settleSamples } from './settle'

/** Whoever can reach the app on its own machine. */
const LOCAL_REVIEWER = 'local'

function canonical(answer: string, contract: Contract): string {
  const read = readAnswer(answer, contract)
  if (!read.ok) throw new InputError(`“${answer}” does not fit this question: ${read.reason}`)
  return read.canonical
}

function checkedRationale(rationale: string, answer: string, contract: Contract): string {
  const reached = extractAnswer(rationale)
  if (reached === null || compareAnswers(reached, answer, contract).outcome !== 'equal') {
    throw new InputError(
      `The rationale must reach the label. End it with “The answer is ${answer}.”`,
    )
  }
  return rationale
}

/** What a review says, given the answer of the attempt that its author saw. */
function statementOf(request: ReviewRequest, shown: string | null, contract: Contract) {
  switch (request.decision) {
    case 'accept':
      if (shown === null) throw new InputError('There is no answer to accept. Relabel it instead.')
      return { answer: canonical(shown, contract), shownDoubts: request.shownDoubts }
    case 'relabel': {
      const answer = canonical(request.answer, contract)
      const rationale = request.rationale && checkedRationale(request.rationale, answer, contract)
      return { answer, rationale: rationale || null, shownDoubts: request.shownDoubts }
    }
    case 'reject':
      return { answer: shown, errorType: request.errorType }
    case 'bad-question':
      return { answer: shown }
    case 'undo':
      return { undoes: request.undoes }
  }
}

/**
 * Appends a review, once however often it is sent. One on an attempt that has since been superseded
 * is kept too: where the two conflict, the sample is held.
 */
export async function submitReview(
  { db }: Workbench,
  input: ReviewRequest,
): Promise<{ sampleId: number; state: State }> {
  const request = reviewRequestSchema.parse(input)
  const { id, attemptId, decision } = request
  return db.$transaction(async (tx) => {
    const attempt = await tx.attempt.findUnique({
      where: { id: attemptId },
      select: { sampleId: true, answer: true, sample: { select: { contract: true } } },
    })
    if (!attempt) throw new InputError('That attempt no longer exists. Reload the sample.')
    const { sampleId } = attempt
    await lockSamples(tx, [sampleId])

    if (request.decision === 'undo') {
      const where = { id: request.undoes, sampleId, decision: { not: 'undo' } }
      if (!(await tx.review.count({ where })))
        throw new InputError('There is no such review to undo.')
    }
    const statement = statementOf(
      request,
      attempt.answer,
      contractSchema.parse(attempt.sample.contract),
    )
    const data = { id, sampleId, attemptId, decision, reviewer: LOCAL_REVIEWER, ...statement }
    await tx.review.createMany({ data, skipDuplicates: true })
    await settleSamples(tx, [sampleId])
    const { state } = await tx.sample.findUniqueOrThrow({
      where: { id: sampleId },
      select: { state: true },
    })
    return { sampleId, state: stateSchema.parse(state) }
  })
}
