import { eventsOf, type TraceEvent } from '@/core/trace/events'
import type { FinalAnswer } from '@/core/verify/final-answer'

/** Signs that an accepted label is wrong. `prior` is what each adds to the log-odds before any review. */
export const signs = {
  dissent: { says: 'A solver gave another answer', prior: 2 },
  abstention: { says: 'A solver gave no answer', prior: 0.5 },
  override: { says: 'The decider revised the answer or overruled an objection', prior: 0.5 },
  unsure: { says: 'A solver or the verifier was barely confident', prior: 0.5 },
  unconfirmed: { says: 'Some evidence was not confirmed', prior: 0.5 },
  conflict: { says: 'It differs from the supplied answer', prior: 4 },
  unreached: { says: 'No rollout reaches it', prior: 2.5 },
} as const
export type Sign = keyof typeof signs
export const signNames = Object.keys(signs) as Sign[]

/** A set of signs is one number, with a bit for each. */
export const bitOf = (sign: Sign): number => 1 << signNames.indexOf(sign)
export const signsIn = (pattern: number): Sign[] =>
  signNames.filter((sign) => pattern & bitOf(sign))

const BARELY = 0.85

/** The signs in the trace itself, which `conflict` and `unreached` are not. */
export function patternOf(events: readonly TraceEvent[], final: FinalAnswer): number {
  const { supporters, report, evidence } = final
  const solvers = eventsOf(events, 'hypothesis')
  const reports = eventsOf(events, 'verifier-report')
  const found: Partial<Record<Sign, boolean>> = {
    dissent: solvers.some((solver) => solver.answer !== null && !supporters.includes(solver)),
    abstention: solvers.some((solver) => solver.answer === null),
    override:
      final.decision?.action === 'revise' ||
      reports.some((other) => other.answer === report?.answer && other.outcome !== 'unrefuted'),
    unsure: [...supporters, report].some((event) => event && event.confidence < BARELY),
    unconfirmed: evidence.some(({ status }) => status !== 'confirmed'),
  }
  return signNames.reduce((pattern, sign) => (found[sign] ? pattern | bitOf(sign) : pattern), 0)
}
