import { withChoices } from '../figures/question'
import { sectionOf, type Role } from './call'
import { drawFrom } from './draws'
import { rates } from './rates'
import { figureShown } from './recognise'
import { repertoireOf, type Known } from './repertoire'
import { solutionOf } from './solution'

export const evolver: Role = (call) => {
  const { text, random } = call
  const figure = figureShown(call)
  const operator = sectionOf(text, 'operator')
  const skill = /^Skill \((.+?)\)/m.exec(operator)?.[1]
  const contract = /^Answer \((.+?)\)/m.exec(operator)?.[1]
  const [seed, rejected] = [sectionOf(text, 'seed'), sectionOf(text, 'rejected')]

  const hasSkill = ({ skills = [] }: Known) => Number(skills.some((name) => name === skill))
  const usable = random
    .shuffled(repertoireOf(figure))
    .filter(
      (question) =>
        question.form === (contract === 'choice' ? 'number' : contract) &&
        question.text !== rejected,
    )
    .sort((a, b) => hasSkill(b) - hasSkill(a))
  const fresh = usable.filter((question) => question.text !== seed)
  const flaw = drawFrom(rates.flaw, random)
  // A flaw that cannot take the operator's form gives way to a sound question.
  const chosen =
    (flaw === 'duplicate'
      ? usable.find((question) => question.text === seed)
      : fresh.find((question) => question.flaw === flaw)) ??
    fresh.find((question) => !question.flaw)
  if (!chosen) {
    const plan = `I can find no new question about this ${figure.kind.name} whose answer has the form asked for (${contract}).`
    return { json: { plan, question: null, choices: [], answer: null } }
  }

  const question = contract === 'choice' ? withChoices(chosen, random) : { ...chosen, choices: [] }
  const { reasoning, answer } = solutionOf(question)
  return { json: { plan: reasoning, question: question.text, choices: question.choices, answer } }
}
