import { answerFor, written, type Question } from '../figures/question'
import { valueSeen, type Misreading } from './misreading'

export interface Solution {
  /** As read, one for each of the question's facts. */
  values: number[]
  /** Null when those values lead to a tie, or to none of the options. */
  answer: string | null
  reasoning: string
}

/** Works a question from what was read. A slip replaces the result of the last step. */
export function solutionOf(
  question: Question,
  misreading?: Misreading,
  slip?: number | string,
): Solution {
  const values = question.facts.map((fact) => valueSeen(fact, misreading))
  const [worked, steps] = question.work(values)
  const result = slip ?? worked
  if (result === null || (typeof result === 'number' && !Number.isFinite(result))) {
    return {
      values,
      answer: null,
      reasoning: 'As I read the figure, its values do not settle on a single answer.',
    }
  }
  const answer = answerFor(question, result)
  const option =
    question.choices.length === 0
      ? ''
      : answer
        ? ` That is option ${answer}.`
        : ' None of the options matches.'
  return { values, answer, reasoning: `${steps} ${written(question, result)}.${option}` }
}
