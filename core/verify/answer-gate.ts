import { readAnswer, type Contract } from '@/core/answers'
import type { Thresholds } from '@/core/run-settings'
import { answerChecks, type Check } from '@/core/trace/checks'
import { eventsOf, type TraceEvent } from '@/core/trace/events'
import { overlap } from '@/core/trace/region'
import { finalAnswerOf, type FinalAnswer } from './final-answer'
import { numberIn, roundsTo, sameNumber } from './readings'
import { isDecisive, SAME_PLACE } from './visual-channel'

type Finding = [status: Check['status'], reason: string, ...support: { path: string }[]]
type Rule = (final: FinalAnswer, thresholds: Thresholds) => Finding

const confirmed = ({ evidence }: FinalAnswer) => evidence.filter((e) => e.status === 'confirmed')

const schema: Rule = ({ answer, contract, supporters }) => {
  const read = readAnswer(answer, contract)
  return read.ok
    ? ['pass', `The answer reads as ${read.canonical}.`, ...supporters]
    : ['fail', `The answer does not fit its contract: ${read.reason}`, ...supporters]
}

const evidence: Rule = (final) => {
  const against = final.evidence.find(({ status }) => status === 'contradicted')
  if (against) {
    const { claim, read } = against
    return [
      'fail',
      `A solver saw ${claim.value} (${claim.what}), but the crop reads ${read}.`,
      against,
    ]
  }
  const unread = final.evidence.filter(({ status }) => status === 'unavailable')
  if (unread.length > 0) return ['unavailable', 'The reader gave no usable reply.', ...unread]
  if (final.evidence.length === 0) return ['fail', 'No solver cited a region for this answer.']
  const borneOut = confirmed(final)
  return borneOut.length > 0
    ? [
        'pass',
        `${borneOut.length} of ${final.evidence.length} cited regions confirmed, none contradicted.`,
        ...borneOut,
      ]
    : ['fail', 'No cited region could be confirmed.', ...final.evidence]
}

const verify: Rule = ({ report, decision }, { verifierConfidence }) => {
  if (report?.outcome === 'refuted') return ['fail', 'The verifier refuted the answer.', report]
  if (decision?.action === 'rethink') return ['fail', 'The decider asked for a rethink.', decision]
  if (decision?.action === 'unavailable') {
    return ['unavailable', 'The decider gave no usable reply.', decision]
  }
  if (!report) return ['unavailable', 'No verifier tried this answer.']
  if (report.outcome === 'unavailable') {
    return ['unavailable', 'The verifier gave no usable reply.', report]
  }
  if (report.outcome === 'unsure') return ['fail', 'The verifier could not settle it.', report]
  const found = `The verifier found no refutation, at confidence ${report.confidence}`
  return report.confidence >= verifierConfidence
    ? ['pass', `${found}.`, report]
    : ['fail', `${found}, which is under ${verifierConfidence}.`, report]
}

/** With nothing to compute, the answer must stand on its own confirmed evidence. */
function withoutProgram(final: FinalAnswer): Finding {
  const number = numberIn(final.answer, final.contract)
  if (number === undefined) {
    const own = confirmed(final).find(isDecisive)
    return own
      ? [
          'not-applicable',
          'The answer is not a number, and its decisive evidence is confirmed.',
          own,
        ]
      : ['fail', 'The answer is not a number, and its decisive evidence is not confirmed.']
  }
  const own = confirmed(final).find(({ claim }) => sameNumber(numberIn(claim.value) ?? NaN, number))
  return own
    ? ['not-applicable', 'A plain look-up: the answer itself was confirmed in the image.', own]
    : ['fail', 'There is no program, and the answer itself was not confirmed in the image.']
}

/** A quantity whose place in the image was confirmed to hold other numbers only. */
function misreadQuantity(final: FinalAnswer): Finding | undefined {
  for (const { name, value, region } of final.report?.quantities ?? []) {
    const there = confirmed(final).filter(
      ({ claim }) =>
        region &&
        overlap(claim.region, region) >= SAME_PLACE &&
        numberIn(claim.value) !== undefined,
    )
    const [seen] = there
    if (seen && !there.some(({ claim }) => roundsTo(value, numberIn(claim.value)!))) {
      return [
        'fail',
        `The program takes ${name} as ${value}, where the image shows ${seen.claim.value}.`,
        seen,
      ]
    }
  }
}

const program: Rule = (final) => {
  const broken = final.assertions.find(({ outcome }) => outcome.status !== 'passed')
  if (broken) {
    const { status, detail } = broken.outcome
    return status === 'failed'
      ? ['fail', `The task's own assertion fails: ${broken.assertion}`, broken]
      : ['unavailable', `The task's own assertion did not run: ${detail}`, broken]
  }
  const { report, program: run } = final
  if (!report || report.outcome === 'unavailable') {
    return ['unavailable', 'No verifier wrote a program.']
  }
  if (!run) return withoutProgram(final)
  const { status, detail } = run.asGiven
  if (status === 'failed') return ['fail', `An assertion failed: ${detail}`, run]
  if (status === 'error') return ['unavailable', `The program did not run: ${detail}`, run]
  const [wrong] = run.passedWrongAnswers
  if (wrong !== undefined) {
    return ['fail', `The program proves nothing: it also passes for ${wrong}.`, run]
  }
  if (run.sensitiveTo.length === 0) {
    return ['fail', 'The program proves nothing: it passes whatever the quantities are.', run]
  }
  return (
    misreadQuantity(final) ?? [
      'pass',
      'The program passes, and fails for wrong answers and changed quantities.',
      run,
    ]
  )
}

const consensus: Rule = ({ supporters, decision }, { solverConfidence }) => {
  const sure = supporters.filter(({ confidence }) => confidence >= solverConfidence)
  if (sure.length >= 2) return ['pass', `${sure.length} confident solvers agree.`, ...sure]
  if (supporters.length >= 2) {
    return [
      'fail',
      `Solvers agree, but not two at confidence ${solverConfidence} or more.`,
      ...supporters,
    ]
  }
  return decision?.action === 'revise'
    ? ['fail', "Two fresh solvers did not reach the decider's revised answer.", decision]
    : ['fail', 'No two solvers agree.', ...supporters]
}

export const rules = { schema, evidence, verify, program, consensus }

/** Equation 1, as a pure function of the trace. All five checks are about the final answer. */
export function answerGate(
  events: readonly TraceEvent[],
  contract: Contract,
  thresholds: Thresholds,
): Check[] {
  const final = finalAnswerOf(events, contract)
  return answerChecks.map((name) => {
    const [status, reason, ...support]: Finding = final
      ? rules[name](final, thresholds)
      : name === 'schema'
        ? ['fail', 'No solver gave an answer.', ...eventsOf(events, 'hypothesis')]
        : ['unavailable', 'There is no answer to check.']
    return { name, status, reason, support: support.map(({ path }) => path) }
  })
}
