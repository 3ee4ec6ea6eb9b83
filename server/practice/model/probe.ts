import { optionsOf, sectionOf, type Role } from './call'
import { quotedQuestion } from './quoted-values'
import { solutionOf } from './solution'

/** It has no image, so it can work only a question that quotes its values. */
export const probe: Role = ({ text }) => {
  const quoted = quotedQuestion(sectionOf(text, 'question'))
  const { reasoning, answer } = quoted
    ? solutionOf({ ...quoted, choices: optionsOf(text) })
    : {
        reasoning: 'The values are in the figure, and the wording does not give them away.',
        answer: null,
      }
  return { json: { reasoning, answer } }
}
