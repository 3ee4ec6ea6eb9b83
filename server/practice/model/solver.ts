import type { Random } from '@/core/random'
import type { Figure } from '../figures/kinds'
import type { Question } from '../figures/question'
import { evidenceOf, type Role } from './call'
import { confidence } from './draws'
import { rates } from './rates'
import { figureShown, questionAsked } from './recognise'
import { solutionOf } from './solution'
import { toolRequest } from './tool-request'
import { troubleOf } from './trouble'

const abstention = (reasoning: string) => ({
  json: { evidence: [], reasoning, answer: null, confidence: 0.2 },
})

/** One try at a question, which its trouble may or may not affect. */
export function fallibleSolution(figure: Figure, question: Question, random: Random) {
  const { kind, misreading, slip } = troubleOf(figure, question)
  const affected = random.chance(
    kind === 'blind-spot' ? 1 - rates.seesThrough : rates.solverAffected,
  )
  const misreads = affected && (kind === 'misread' || kind === 'blind-spot')
  const solution = solutionOf(
    question,
    misreads ? misreading : undefined,
    affected ? slip : undefined,
  )
  return { solution, doubtful: affected && kind === 'doubt', misreads, slip }
}

export const solver: Role = (call) => {
  const { random } = call
  const figure = figureShown(call)
  const question = questionAsked(figure, call)
  if (question.complaint)
    return abstention(`${question.complaint} It cannot be answered as it stands.`)

  const { solution, doubtful, misreads, slip } = fallibleSolution(figure, question, random)
  const unclear = random.pick(question.facts).what
  if (doubtful && random.chance(rates.abstains)) {
    return abstention(
      `The answer depends on the ${unclear}, which I cannot make out well enough to rely on.`,
    )
  }

  const { values, answer, reasoning } = solution
  if (answer === null) return abstention(reasoning)
  return {
    tool: toolRequest(figure, question, solution, slip === undefined, random),
    json: {
      evidence: question.facts.map((fact, index) => evidenceOf(fact, values[index]!, figure)),
      reasoning: doubtful ? `I am not certain of the ${unclear}. ${reasoning}` : reasoning,
      answer,
      // A misread value lowers confidence a little on average, and not always.
      confidence: doubtful
        ? confidence(random, 45, 70)
        : misreads
          ? confidence(random, 76, 92)
          : confidence(random, 85, 98),
    },
  }
}
