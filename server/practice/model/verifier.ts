import { compareAnswers } from '@/core/answers'
import { optionLetter } from '@/core/protocol/problem'
import { trueResult } from '../figures/question'
import { evidenceOf, regionOf, sectionOf, type Call, type Role } from './call'
import { confidence } from './draws'
import { valueSeen } from './misreading'
import { rates } from './rates'
import { figureShown, questionAsked } from './recognise'
import { solutionOf } from './solution'
import { toolRequest } from './tool-request'
import { troubleOf } from './trouble'

/** How a verifier states its own result, which the decider may then adopt. */
const ownAnswer = (answer: string) => `My own answer is “${answer}”.`
export const OWN_ANSWER = /My own answer is “(.+?)”\./

/** What both kinds of verifier do first: read the figure afresh and work the question. */
function examine(call: Call) {
  const { random, temperature } = call
  const figure = figureShown(call)
  const question = questionAsked(figure, call)
  const { kind, misreading, slip } = troubleOf(figure, question)
  const affected = random.chance(rates.verifierAffected)
  const objects = kind === 'objection' && (temperature === 0 || random.chance(rates.objectsAgain))
  const misreads = kind === 'blind-spot' || objects || (kind === 'misread' && affected)
  const ownMisreading = misreads ? misreading : undefined
  const solution = solutionOf(question, ownMisreading)
  const expected =
    kind === 'empty-program' && question.formula ? trueResult(question) : question.formula

  return {
    question,
    solution,
    /** The solvers' slip, where this verifier makes it too. Its program does not. */
    sharedSlip: slip !== undefined && affected ? solutionOf(question, undefined, slip) : undefined,
    /** A reason to withhold judgement. */
    worry:
      question.complaint ??
      (objects && !misreading
        ? 'The figure may be drawn so that another reading fits as well, and I could not rule that out.'
        : undefined),
    /** The value on which this verifier and a solver may differ, as it sees it. */
    disputed:
      misreading && evidenceOf(misreading.fact, valueSeen(misreading.fact, ownMisreading), figure),
    tool: toolRequest(figure, question, solution, slip === undefined, random),
    fields: {
      quantities: question.facts.map((fact, index) => ({
        name: fact.name,
        value: solution.values[index],
        region: regionOf(fact, figure),
      })),
      program:
        expected === undefined
          ? null
          : `expected = ${expected}\nassert math.isclose(answer, expected, abs_tol=1e-9)`,
      confidence: misreads ? confidence(random, 80, 92) : confidence(random, 86, 98),
    },
  }
}

export const substitutingVerifier: Role = (call) => {
  const { question, solution, sharedSlip, worry, disputed, tool, fields } = examine(call)
  const proposed = sectionOf(call.text, 'proposed-answer')
  const report = (outcome: string, reasoning: string, counterEvidence: object[] = []) => ({
    tool,
    json: { reasoning, ...fields, counterEvidence, outcome },
  })
  if (worry || solution.answer === null) return report('unsure', worry ?? solution.reasoning)

  const agreeing = [solution, sharedSlip].find(
    (own) =>
      own?.answer &&
      compareAnswers(own.answer, proposed, { kind: question.form }).outcome === 'equal',
  )
  if (agreeing) {
    const opening = call.random.pick([
      'I read the figure afresh.',
      'I worked it from the figure again.',
      'I checked each value in the figure.',
    ])
    return report('unrefuted', `${opening} ${agreeing.reasoning} That matches the proposed answer.`)
  }
  const finding = disputed
    ? `I read the ${disputed.what} as ${disputed.value}.`
    : 'I redid the working.'
  return report(
    'refuted',
    `${finding} ${solution.reasoning} So ${proposed} does not hold. ${ownAnswer(solution.answer)}`,
    disputed ? [disputed] : [],
  )
}

export const eliminatingVerifier: Role = (call) => {
  const { question, solution, sharedSlip, worry, disputed, tool, fields } = examine(call)
  const { answer, reasoning } = sharedSlip ?? solution
  const options = question.choices.map((choice, index) => {
    const letter = optionLetter(index)
    if (worry) return { letter, reason: worry, ruledOut: false, evidence: null }
    if (letter === answer)
      return { letter, reason: 'The working arrives at it.', ruledOut: false, evidence: null }
    const basis = disputed ? `With the ${disputed.what} at ${disputed.value}, the` : 'The'
    return {
      letter,
      reason: `${basis} working does not give ${choice}.`,
      ruledOut: true,
      evidence: disputed ?? null,
    }
  })
  const account = worry ?? (answer ? `${reasoning} ${ownAnswer(answer)}` : reasoning)
  return { tool, json: { reasoning: account, ...fields, options } }
}
