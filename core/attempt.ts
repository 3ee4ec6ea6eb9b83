import type { Contract } from './answers'
import { judgeProbe } from './evolve/probe'
import { editedFrom, gateEdit } from './review/edit-gate'
import type { SecondLook, Verdict } from './review/review'
import type { Thresholds } from './run-settings'
import { answerChecks, blocks, type Check } from './trace/checks'
import { checksOf, eventsOf, type TraceEvent } from './trace/events'
import type { Scope } from './trace/scope'
import { finalAnswerOf } from './verify/final-answer'
import { ocrObjection } from './verify/ocr-objection'
import { verifyAnswer, type Inquiry } from './verify/verify-answer'

/** Verifies a sample. The scope's trace already holds the question's evolution, if it had one. */
export async function makeAttempt(
  scope: Scope,
  problem: Inquiry,
  thresholds: Thresholds,
): Promise<void> {
  const verify = () => verifyAnswer(scope, problem, thresholds)
  const original = editedFrom(scope.events)
  if (original) return gateEdit(scope, original, problem, verify)
  await verify()
  const [probe] = eventsOf(scope.events, 'probe')
  const final = finalAnswerOf(scope.events, problem.contract)
  if (!probe || !final) return
  // The question gate had only the evolver's answer to go by, and that may have been wrong.
  const check = judgeProbe(probe, final.answer, problem.contract)
  if (blocks(check)) scope.at('gate', check.name).emit({ kind: 'check', ...check })
}

export interface AttemptSummary {
  verdict: Verdict
  answer: string | null
  rationale: string | null
  confidence: number | null
  reason: string
  checks: Record<string, Check['status']>
  simulated: boolean
  /** What holds the sample for review, whatever the verdict. */
  secondLook: SecondLook[]
}

/** The one to tell a reviewer first: a finding says more than a stage that could not run. */
const firstObstacle = (checks: readonly Check[]) =>
  checks.find(({ status }) => status === 'fail') ?? checks.find(blocks)

/** What a native trace comes to. It is accepted only if all five answer checks ran and none blocks. */
export function summariseAttempt(
  events: readonly TraceEvent[],
  contract: Contract,
): AttemptSummary {
  const checks = checksOf(events)
  const known = {
    checks: Object.fromEntries(checks.map(({ name, status }) => [name, status])),
    simulated: eventsOf(events, 'model-call').some(({ reply }) => reply.simulated),
  }
  const unanswered = { ...known, answer: null, rationale: null, confidence: null, secondLook: [] }
  const [fault] = eventsOf(events, 'fault')
  if (fault) return { ...unanswered, verdict: 'failed', reason: fault.message }

  const obstacle = firstObstacle(checks)
  if (!obstacle && !answerChecks.every((name) => name in known.checks)) {
    return { ...unanswered, verdict: 'pending', reason: 'The answer is still to be verified.' }
  }
  const final = finalAnswerOf(events, contract)
  const best = final?.supporters.toSorted(
    (a, b) => b.confidence - a.confidence || (a.path < b.path ? -1 : 1),
  )[0]
  const objection = final && ocrObjection(events, final)
  const reports = eventsOf(events, 'verifier-report')
  const tried = reports.some(({ outcome }) => outcome === 'refuted')
    ? 'after one verifier objected, the last'
    : 'the verifier'
  const outcome =
    obstacle?.reason ??
    (objection
      ? 'Every check passes.'
      : `${final?.supporters.length} solvers agree, their evidence holds, and ${tried} found no refutation.`)
  return {
    ...known,
    verdict: obstacle ? 'rejected' : 'accepted',
    answer: final?.answer ?? null,
    rationale: best?.reasoning ?? null,
    confidence: final?.report?.outcome === 'unrefuted' ? final.report.confidence : null,
    reason: objection ? `${outcome} ${objection}` : outcome,
    secondLook: objection ? ['ocr-disagrees'] : [],
  }
}
