import { compareAnswers, extractAnswer, type Contract } from '@/core/answers'
import { declaredAnswer } from '@/core/answers/replies/declared'
import { optionLetter } from '@/core/protocol/problem'
import { tidyProblem, type Problem } from '../options'

const SHORT_REPLY = 80

/** Nothing is guessed from prose: a reply declares its answer, or is short enough to be one. */
function answerIn(reply: string, contract?: Contract): string | null {
  const declared = declaredAnswer(reply)
  if (declared) return declared.isHedged ? null : extractAnswer(reply, contract)
  const isBare = reply.length <= SHORT_REPLY && !reply.includes('\n')
  return isBare ? (extractAnswer(reply, contract) ?? null) : null
}

function letterIn(reply: string, choices: string[]): string | null {
  const contract: Contract = { kind: 'choice', choices }
  const answer = answerIn(reply, contract)
  if (answer === null) return null
  const letters = choices.map((_, index) => optionLetter(index))
  const named = letters.filter((one) => compareAnswers(answer, one, contract).outcome === 'equal')
  return named.length === 1 ? named[0]! : null
}

/** A problem that comes with a whole reply, with the answer that the reply gives, if it is plain. */
export function withReply(
  given: Problem & { context: string },
  reply: string,
): Problem & { answer: string | null } {
  // Lettered lines in the question are options if the reply picks one of them.
  const lettered = tidyProblem({ ...given, answer: 'A' })
  const letter = lettered.choices.length > 0 ? letterIn(reply, lettered.choices) : null
  if (letter) return { ...lettered, answer: letter }
  const problem = tidyProblem(given)
  return { ...problem, answer: problem.choices.length > 0 ? null : answerIn(reply) }
}
