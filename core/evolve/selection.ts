import { compareAnswers } from '@/core/answers'
import { SELECTED, type Check } from '@/core/trace/checks'
import type { EventOf } from '@/core/trace/events'
import type { Candidate } from './evolver'
import type { Operator } from './operators'
import { similarity } from './similarity'

/** Well short of a duplicate, but enough for a more different question to go first. */
const ALIKE = 0.5

export interface Entrant extends Candidate {
  operator: Operator
  score?: EventOf<'score'>
}

/** A letter or a verdict is often the same by chance. */
function hasSameAnswer(a: Candidate, b: Candidate): boolean {
  const { contract } = a.problem
  return (
    contract.kind === b.problem.contract.kind &&
    !['choice', 'boolean'].includes(contract.kind) &&
    compareAnswers(a.draftAnswer, b.draftAnswer, contract).outcome === 'equal'
  )
}

function likeness(a: Entrant, b: Entrant): string | undefined {
  if (similarity(a.problem.question, b.problem.question) >= ALIKE) return 'is worded much like'
  if (hasSameAnswer(a, b)) return 'comes to the same result as'
  if (a.operator.skill !== 'custom' && a.operator.skill === b.operator.skill) {
    return 'exercises the same skill as'
  }
}

const likenessTo = (kept: readonly Entrant[], entrant: Entrant) =>
  kept.map((other) => likeness(entrant, other)).find(Boolean)

/** The diversity rule: one that is like a kept question waits until no other is left. */
export const nextOf = <T extends Entrant>(waiting: readonly T[], kept: readonly Entrant[]): T =>
  waiting.find((entrant) => !likenessTo(kept, entrant)) ?? waiting[0]!

/** Why a candidate never reached the question gate. */
export function lostCheck(entrant: Entrant, kept: readonly Entrant[]): Check {
  const { score } = entrant
  const standing = score ? `It ranked ${score.rank} of ${score.of}` : 'It was not scored'
  const wasOvertaken = kept.some((other) => (other.score?.rank ?? 0) > (score?.rank ?? 0))
  const alike = wasOvertaken && likenessTo(kept, entrant)
  const reason = alike
    ? `${standing}, but ${alike} a question that was kept.`
    : `${standing}, and the run keeps ${kept.length} for each seed.`
  return { name: SELECTED, status: 'fail', reason, support: score ? [score.path] : [] }
}
