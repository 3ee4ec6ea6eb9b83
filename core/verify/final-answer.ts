import { sameLabel, type Contract } from '@/core/answers'
import { eventsOf, isUnder, type EventOf, type TraceEvent } from '@/core/trace/events'
import { clusterHypotheses } from './clusters'

/** Where the fresh solvers and the verifier of a revised answer work. */
export const REVISION = 'revision'

/** The answer that a trace ends on, with only those events that count for it. */
export interface FinalAnswer {
  answer: string
  contract: Contract
  supporters: EventOf<'hypothesis'>[]
  evidence: EventOf<'evidence-check'>[]
  /** The last verifier to try this answer. */
  report?: EventOf<'verifier-report'>
  program?: EventOf<'program-check'>
  assertions: EventOf<'assertion-check'>[]
  decision?: EventOf<'decision'>
}

export function finalAnswerOf(
  events: readonly TraceEvent[],
  contract: Contract,
): FinalAnswer | null {
  const decision = eventsOf(events, 'decision').at(-1)
  const revised = decision?.action === 'revise' ? decision.answer : null
  // A revised answer is a new hypothesis: nothing from before the revision speaks for it.
  const round = revised === null ? events : events.filter(({ path }) => isUnder(path, REVISION))
  const hypotheses = eventsOf(round, 'hypothesis')
  const answer = revised ?? clusterHypotheses(hypotheses, contract)[0]?.answer
  if (answer === undefined) return null

  const isIt = (other: string | null) => sameLabel(other, answer, contract)
  const report = eventsOf(round, 'verifier-report').findLast((report) => isIt(report.answer))
  return {
    answer,
    contract,
    supporters: hypotheses.filter((hypothesis) => isIt(hypothesis.answer)),
    evidence: eventsOf(round, 'evidence-check'),
    report,
    program: eventsOf(round, 'program-check').find((check) => check.report === report?.path),
    assertions: eventsOf(events, 'assertion-check'),
    decision,
  }
}
