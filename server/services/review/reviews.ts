import { compareAnswers, contractSchema, extractAnswer, readAnswer } from '@/core/answers'
import type { Contract } from '@/core/answers'
import { InputError, isInputError } from '@/core/errors'
import { isVerdict, LOCAL_REVIEWER, reviewRequestSchema, stateSchema } from '@/core/review/review'
import type { ReviewRequest, State } from '@/core/review/review'
import type { Tx } from '@/server/db/types'
import type { Workbench } from '@/server/workbench'
import { adjudicatorsOf, mayRule } from './adjudicators'
import { lockSamples, settleSamples } from '../settle'

/** On the embedded engine a transaction holds up every reader. */
const BATCH = 100

/** Where a request left its sample, or why it was not stored. */
export type ReviewOutcome =
  { id: string; refusal: null; sampleId: number; state: State } | { id: string; refusal: string }

interface Stored {
  id: string
  sampleId: number
  reviewer: string
  decision: string
}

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
    case 'flag':
      return { note: request.note || null }
    case 'blind-answer':
      return { answer: request.answer && canonical(request.answer, contract) }
    case 'undo':
      return { undoes: request.undoes }
  }
}

function assertUndoable(target: Stored | undefined, sampleId: number, reviewer: string): void {
  if (target?.sampleId !== sampleId || target.decision === 'undo') {
    throw new InputError('There is no such review to undo.')
  }
  if (target.decision === 'blind-answer') throw new InputError('A blind answer is final.')
  // Anyone may clear a flag.
  if (isVerdict(target) && target.reviewer !== reviewer) {
    throw new InputError(`Only ${target.reviewer} can undo that verdict. Give your own instead.`)
  }
}

async function appendBatch(tx: Tx, reviewer: string, requests: ReviewRequest[]) {
  const found = await tx.attempt.findMany({
    where: { id: { in: requests.map(({ attemptId }) => attemptId) } },
    select: { id: true, sampleId: true, answer: true },
  })
  const sampleIds = found.map(({ sampleId }) => sampleId)
  await lockSamples(tx, sampleIds)
  const samples = await tx.sample.findMany({
    where: { id: { in: sampleIds } },
    select: {
      id: true,
      datasetId: true,
      contract: true,
      doubts: true,
      reviewers: true,
      seed: { select: { images: true } },
    },
  })
  const named = requests.flatMap((r) => (r.decision === 'undo' ? [r.id, r.undoes] : r.id))
  const stored: Stored[] = await tx.review.findMany({
    where: { id: { in: named } },
    select: { id: true, sampleId: true, reviewer: true, decision: true },
  })
  const storedAs = (id: string) => stored.find((review) => review.id === id)

  async function rowOf(request: ReviewRequest) {
    const { id, attemptId, decision } = request
    const attempt = found.find((attempt) => attempt.id === attemptId)
    const sample = samples.find((sample) => sample.id === attempt?.sampleId)
    if (!attempt || !sample) {
      throw new InputError('That attempt no longer exists. Reload the sample.')
    }
    if (decision === 'undo') assertUndoable(storedAs(request.undoes), sample.id, reviewer)
    const regions = ('regions' in request && request.regions) || []
    if (!regions.every(({ image }) => sample.seed.images.includes(image))) {
      throw new InputError('A drawn box is on an image that this sample does not have.')
    }
    const ruling =
      'ruling' in request && request.ruling && sample.doubts.includes('reviewers-disagree')
    if (
      ruling &&
      !mayRule(reviewer, sample.reviewers, await adjudicatorsOf(tx, sample.datasetId))
    ) {
      throw new InputError(
        'You are a party to this dispute, so another reviewer must rule on it. Outside Adjudication you can change your own verdict.',
      )
    }
    const statement = statementOf(request, attempt.answer, contractSchema.parse(sample.contract))
    return { id, sampleId: sample.id, attemptId, decision, reviewer, regions, ruling, ...statement }
  }

  const rows: Awaited<ReturnType<typeof rowOf>>[] = []
  const refusals = new Map<string, string>()
  for (const request of requests) {
    if (storedAs(request.id)) continue
    try {
      const row = await rowOf(request)
      rows.push(row)
      stored.push(row)
    } catch (error) {
      if (!isInputError(error)) throw error
      refusals.set(request.id, error.message)
    }
  }
  await tx.review.createMany({ data: rows, skipDuplicates: true })
  await settleSamples(tx, [...new Set(rows.map(({ sampleId }) => sampleId))])
  const judged = rows.filter(isVerdict).map(({ sampleId }) => sampleId)
  await tx.lease.deleteMany({ where: { reviewer, sampleId: { in: judged } } })

  const states = await tx.sample.findMany({
    where: { id: { in: stored.map(({ sampleId }) => sampleId) } },
    select: { id: true, state: true },
  })
  return requests.map(({ id }): ReviewOutcome => {
    const sample = states.find((sample) => sample.id === storedAs(id)?.sampleId)
    return sample
      ? { id, refusal: null, sampleId: sample.id, state: stateSchema.parse(sample.state) }
      : { id, refusal: refusals.get(id)! }
  })
}

/**
 * Appends reviews in order, each once however often it is sent; a refused one does not stop the
 * rest. One on an attempt that has since been superseded is kept too: where the two conflict, the
 * sample is held.
 */
export async function submitReviews(
  { db }: Workbench,
  reviewer: string,
  inputs: readonly ReviewRequest[],
): Promise<ReviewOutcome[]> {
  const requests = inputs.map((input) => reviewRequestSchema.parse(input))
  const outcomes: ReviewOutcome[] = []
  for (let start = 0; start < requests.length; start += BATCH) {
    const batch = requests.slice(start, start + BATCH)
    outcomes.push(...(await db.$transaction((tx) => appendBatch(tx, reviewer, batch))))
  }
  return outcomes
}

/** As `submitReviews`, for one request, whose refusal is thrown. */
export async function submitReview(
  wb: Workbench,
  request: ReviewRequest,
  reviewer = LOCAL_REVIEWER,
): Promise<{ sampleId: number; state: State }> {
  const outcome = (await submitReviews(wb, reviewer, [request]))[0]!
  if (outcome.refusal !== null) throw new InputError(outcome.refusal)
  return { sampleId: outcome.sampleId, state: outcome.state }
}
