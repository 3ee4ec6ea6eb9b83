import type { Problem } from '@/core/protocol/problem'
import type { Thresholds } from '@/core/run-settings'
import { together, type Scope } from '@/core/trace/scope'
import { answerGate } from './answer-gate'
import { clusterHypotheses, sameAnswer, type Cluster } from './clusters'
import { decide } from './decider'
import { finalAnswerOf, REVISION } from './final-answer'
import { checkProgram } from './program-channel'
import { solve, type Hypothesis } from './solver'
import { checkAssertions, type TaskAssertions } from './task-assertions'
import { seekRefutations, type Report } from './verifier'
import { checkEvidence } from './visual-channel'

/** Section 3.3. */
const FIRST_SOLVERS = { primary: 0.2, secondary: 0.6 }
const TIEBREAKER = 0.15
/** Warmer than the first round, which the same request at the same temperature would only repeat. */
const FRESH_SOLVERS = { primary: 0.4, secondary: 0.7 }
const FRESH_VERIFIER = 0.5

const solveAt = (scope: Scope, problem: Inquiry, temperatures: Record<string, number>) =>
  together(
    Object.entries(temperatures).map(([name, temperature]) =>
      solve(scope.at('solver', name), problem, temperature),
    ),
  )

/** A problem, and how to go about it. The defaults are the full HTV-Agent. */
export interface Inquiry extends Problem {
  /** Python expressions that came with an imported task, and the values that they may use. */
  assertions?: TaskAssertions
  /** Appendix B's ablations, for calibration. */
  oneSolver?: boolean
  withoutPrograms?: boolean
}

async function hypothesise(scope: Scope, problem: Inquiry): Promise<Hypothesis[]> {
  if (problem.oneSolver) return solveAt(scope, problem, { primary: FIRST_SOLVERS.primary })
  const two = await solveAt(scope, problem, FIRST_SOLVERS)
  if (clusterHypotheses(two, problem.contract)[0]?.members.length === 2) return two
  return [...two, await solve(scope.at('solver', 'tiebreaker'), problem, TIEBREAKER)]
}

/** Verifiers for these answers, and the program of the first. */
async function refute(scope: Scope, problem: Inquiry, answers: string[], temperature: number) {
  const reports = await seekRefutations(scope, problem, answers, temperature)
  if (problem.withoutPrograms) return { reports, program: null }
  const program = await checkProgram(scope.at(1, 'program'), problem.contract, reports[0]!)
  return { reports, program }
}

/** Tries every cluster, and says what speaks against the first. */
async function test(scope: Scope, problem: Inquiry, clusters: [Cluster, ...Cluster[]]) {
  const answers = clusters.map(({ answer }) => answer)
  const [{ reports, program }, evidence] = await together([
    refute(scope.at('verifier'), problem, answers, 0),
    checkEvidence(scope.at('evidence'), problem.images, clusters[0].members),
  ])
  const [own, ...rivals] = reports as [Report, ...Report[]]
  const objections = [
    ...(own.outcome === 'refuted' ? ['The verifier refuted the leading answer.'] : []),
    ...(own.outcome === 'unsure' ? ['The verifier could not settle the leading answer.'] : []),
    ...(program?.asGiven.status === 'failed'
      ? [`The verifier's program fails on it: ${program.asGiven.detail}`]
      : []),
    ...rivals
      .filter(({ outcome }) => outcome === 'unrefuted')
      .map(({ answer }) => `The rival answer ${answer} was not refuted.`),
    ...evidence
      .filter(({ status }) => status === 'contradicted')
      .map(
        ({ claim, read }) => `A solver saw ${claim.value} (${claim.what}); the crop reads ${read}.`,
      ),
  ]
  return { reports, objections }
}

async function testRevision(scope: Scope, problem: Inquiry, answer: string): Promise<void> {
  const fresh = problem.oneSolver ? { primary: FRESH_SOLVERS.primary } : FRESH_SOLVERS
  const members = (await solveAt(scope, problem, fresh)).filter(
    (solver) => solver.answer !== null && sameAnswer(solver.answer, answer, problem.contract),
  )
  if (members.length > 0) await test(scope, problem, [{ answer, members }])
}

async function falsify(scope: Scope, problem: Inquiry): Promise<void> {
  const skipDecider = (answer: string | null, rationale: string) =>
    void scope
      .at('decider')
      .emit({ kind: 'decision', action: 'skipped', answer, confidence: null, rationale })

  const [leader, ...rivals] = clusterHypotheses(await hypothesise(scope, problem), problem.contract)
  if (!leader) return skipDecider(null, 'No solver gave an answer.')

  const clusters: [Cluster, ...Cluster[]] = [leader, ...rivals]
  const { reports, objections } = await test(scope, problem, clusters)
  if (rivals.length === 0 && objections.length === 0) {
    return skipDecider(leader.answer, 'There was no rival answer and no objection to weigh.')
  }

  const { action, answer } = await decide(scope.at('decider'), problem, {
    clusters,
    reports,
    objections,
  })
  if (action === 'revise') await testRevision(scope.at(REVISION), problem, answer!)
  // The decider's word alone admits nothing: an overruled objection gets a fresh verifier.
  if (action === 'keep' && objections.length > 0) {
    await refute(scope.at('fresh-verifier'), problem, [leader.answer], FRESH_VERIFIER)
  }
}

/** HTV-Agent: solvers, refutation, the decider and the gate, all recorded in the scope's trace. */
export async function verifyAnswer(
  scope: Scope,
  problem: Inquiry,
  thresholds: Thresholds,
): Promise<void> {
  await falsify(scope, problem)
  const final = problem.assertions && finalAnswerOf(scope.events, problem.contract)
  if (final)
    await checkAssertions(scope.at('assertions'), problem, problem.assertions!, final.answer)
  for (const check of answerGate(scope.events, problem.contract, thresholds)) {
    scope.at('gate', check.name).emit({ kind: 'check', ...check })
  }
}
