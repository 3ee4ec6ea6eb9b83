import { compareAnswers, readAnswer, type Contract } from '@/core/answers'
import type { EventOf } from '@/core/trace/events'

type Hypothesis = EventOf<'hypothesis'>

export interface Cluster {
  /** The first member's answer, in canonical form where it has one. */
  answer: string
  members: Hypothesis[]
}

export const sameAnswer = (a: string, b: string, contract: Contract): boolean =>
  compareAnswers(a, b, contract).outcome === 'equal'

export function canonicalOrRaw(answer: string, contract: Contract): string {
  const read = readAnswer(answer, contract)
  return read.ok ? read.canonical : answer
}

const topConfidence = ({ members }: Cluster) => Math.max(...members.map((h) => h.confidence))

/** Groups solvers by equivalent answer, the leading group first. Those with no answer are left out. */
export function clusterHypotheses(
  hypotheses: readonly Hypothesis[],
  contract: Contract,
): Cluster[] {
  const clusters: Cluster[] = []
  // By path, since the order in which solvers finish must not decide anything.
  for (const hypothesis of hypotheses.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
    const { answer } = hypothesis
    if (answer === null) continue
    // Tolerance is not transitive, so each cluster keeps one fixed representative.
    const home = clusters.find((cluster) => sameAnswer(cluster.answer, answer, contract))
    if (home) home.members.push(hypothesis)
    else clusters.push({ answer: canonicalOrRaw(answer, contract), members: [hypothesis] })
  }
  return clusters.sort(
    (a, b) => b.members.length - a.members.length || topConfidence(b) - topConfidence(a),
  )
}
