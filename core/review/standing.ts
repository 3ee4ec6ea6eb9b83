import {
  agreesWithSupplied,
  compareAnswers,
  hasChecker,
  sameLabel,
  type Contract,
} from '@/core/answers'
import {
  doubtSchema,
  isDecided,
  isVerdict,
  type Decision,
  type Doubt,
  type State,
  type Verdict,
} from './review'

export interface AttemptFacts {
  id: number
  verdict: Verdict
  answer: string | null
  rationale: string | null
  secondLook?: readonly string[]
}

export interface ReviewFacts {
  id: string
  attemptId: number
  reviewer: string
  decision: Decision
  answer: string | null
  rationale: string | null
  shownDoubts: readonly string[]
  undoes: string | null
  ruling?: boolean
}

export interface SampleFacts<Attempt extends AttemptFacts = AttemptFacts> {
  contract: Contract
  /** The seed's answer, where the sample asks the seed's own question. */
  supplied: string | null
  missingImage: boolean
  /** Both oldest first. */
  attempts: readonly Attempt[]
  reviews: readonly ReviewFacts[]
}

export interface Standing<Attempt extends AttemptFacts = AttemptFacts> {
  current: Attempt | undefined
  state: State
  answer: string | null
  rationale: string | null
  doubts: Doubt[]
  decision: Decision | null
  overridden: boolean
}

const isComplete = ({ verdict }: AttemptFacts) => isDecided(verdict)
const affirms = ({ decision }: ReviewFacts) => decision === 'accept' || decision === 'relabel'

/** What has not been undone, oldest first. */
export function liveReviews<Review extends Pick<ReviewFacts, 'id' | 'decision' | 'undoes'>>(
  reviews: readonly Review[],
): Review[] {
  const undone = new Set(reviews.map(({ undoes }) => undoes))
  return reviews.filter(({ id, decision }) => decision !== 'undo' && !undone.has(id))
}

/** Each reviewer's latest verdict that has not been undone, oldest first. */
export function standingReviews<Review extends ReviewFacts>(reviews: readonly Review[]): Review[] {
  const live = liveReviews(reviews).filter(isVerdict)
  return live.filter((review) => live.findLast((r) => r.reviewer === review.reviewer) === review)
}

/** The verdicts that count: a ruling replaces all those before it. */
export function decidingReviews<Review extends ReviewFacts>(reviews: readonly Review[]): Review[] {
  const live = liveReviews(reviews)
  const ruled = live.findLastIndex(({ ruling }) => ruling)
  return standingReviews(live.slice(Math.max(0, ruled)))
}

/** Where a sample stands, from the machine's verdicts and its reviews. Only `in` reaches a trainer. */
export function standingOf<Attempt extends AttemptFacts>(
  facts: SampleFacts<Attempt>,
): Standing<Attempt> {
  const { contract, attempts } = facts
  const same = (a: string | null, b: string | null) => sameLabel(a, b, contract)
  // A re-run that failed or is unfinished never replaces a verdict.
  const current = attempts.findLast(isComplete) ?? attempts.at(-1)
  const reviews = decidingReviews(facts.reviews)
  const affirmed = reviews.findLast(affirms)
  const answer = affirmed?.answer ?? current?.answer ?? null
  // Reasoning that reached another answer must never be taught with this one.
  const reached = [current, attempts.find(({ id }) => id === affirmed?.attemptId)].find(
    (attempt) =>
      attempt?.rationale &&
      same(attempt.answer, answer) &&
      (attempt.verdict === 'accepted' || attempt.id === (affirmed?.attemptId ?? attempt.id)),
  )
  const accepted = current?.verdict === 'accepted'
  const stand = (state: State, doubts: Doubt[] = []): Standing<Attempt> => ({
    current,
    state,
    answer,
    rationale: affirmed?.rationale ?? reached?.rationale ?? null,
    doubts,
    decision: reviews.at(-1)?.decision ?? null,
    overridden: affirmed !== undefined && !(accepted && same(current.answer, answer)),
  })
  const laterThan = ({ attemptId }: ReviewFacts) =>
    attempts.filter((attempt) => attempt.id > attemptId && isComplete(attempt))

  if (affirmed) {
    const agrees = (review: ReviewFacts) =>
      affirms(review)
        ? same(review.answer, answer)
        : review.decision === 'reject' && review.answer !== null && !same(review.answer, answer)
    if (!reviews.every(agrees)) return stand('held', ['reviewers-disagree'])

    const seen = attempts.find(({ id }) => id === affirmed.attemptId)
    const gateBacked = seen?.verdict === 'accepted' && same(seen.answer, answer)
    // A reviewer who overrode the gate has already weighed its rejecting the sample.
    const contradicted = laterThan(affirmed).some((later) =>
      later.verdict === 'accepted' ? !same(later.answer, answer) : gateBacked,
    )
    if (contradicted) return stand('held', ['review-contradicted'])
  } else if (reviews.length > 0) {
    const reopened =
      accepted && reviews.every((r) => r.decision === 'reject' && r.attemptId !== current.id)
    return reopened ? stand('held', ['review-contradicted']) : stand('out')
  }

  const doubts = doubtsAbout(facts, answer, same).filter(
    (doubt) =>
      // A relabel is the reviewer's own answer to any conflict between answers.
      !(affirmed?.decision === 'relabel' && CONFLICTS.includes(doubt)) &&
      !(affirmed && affirmed.attemptId !== current?.id && doubt === 'attempts-contradict') &&
      !affirmed?.shownDoubts.includes(doubt),
  )
  if (!affirmed && !accepted) return stand('out', doubts)
  return stand(doubts.length > 0 ? 'held' : 'in', doubts)
}

const CONFLICTS: Doubt[] = ['supplied-conflict', 'attempts-contradict']

function doubtsAbout(
  { contract, supplied, missingImage, attempts }: SampleFacts,
  answer: string | null,
  same: (a: string | null, b: string | null) => boolean,
): Doubt[] {
  const complete = attempts.filter(isComplete)
  const checkable = answer !== null && hasChecker(contract)
  const found: Partial<Record<Doubt, boolean>> = {
    'missing-image': missingImage,
    'supplied-conflict':
      answer !== null &&
      supplied !== null &&
      agreesWithSupplied(answer, supplied, contract).outcome !== 'equal',
    'fails-own-checker': checkable && compareAnswers(answer, answer, contract).outcome !== 'equal',
    // So that re-running a sample until it passes washes nothing out.
    'attempts-contradict': complete.some(
      (a) =>
        a.verdict === 'accepted' &&
        complete.some((b) => b !== a && (b.verdict === 'rejected' || !same(a.answer, b.answer))),
    ),
    // Likewise: a re-run may only have cited a wider box, where OCR is silent.
    'benchmark-at-source': attempts.some((a) => a.secondLook?.includes('benchmark-at-source')),
    'ocr-disagrees': complete.some(
      (a) => a.secondLook?.includes('ocr-disagrees') && same(a.answer, answer),
    ),
  }
  const flagged = complete.at(-1)?.secondLook ?? []
  return doubtSchema.options.filter((doubt) => found[doubt] || flagged.includes(doubt))
}
