import type { Random } from '@/core/random'
import type { Figure } from '../figures/kinds'
import { withChoices } from '../figures/question'
import { sectionOf, type Role } from './call'
import { drawFrom } from './draws'
import { canGoOn, followUpsOf } from './follow-ups'
import { rates } from './rates'
import { figureShown, knownAs } from './recognise'
import { repertoireOf, roundOf, type Known } from './repertoire'
import { solutionOf } from './solution'

const decline = (plan: string) => ({ json: { plan, question: null, choices: [], answer: null } })

/** Sound questions for the round after the seed's. They build on the seed where they can. */
function harderThan(figure: Figure, seed: Known | undefined, random: Random): Known[] {
  if (seed && roundOf(seed) > 0 && canGoOn(seed)) return followUpsOf(figure, seed)
  let questions: Known[] = figure.hard
  for (let round = 0; round < roundOf(seed); round++) {
    const [stem] = random.shuffled(questions.filter(canGoOn))
    questions = stem ? followUpsOf(figure, stem) : []
  }
  return questions
}

export const evolver: Role = (call) => {
  const { text, random } = call
  const figure = figureShown(call)
  const operator = sectionOf(text, 'operator')
  const skill = /^Skill \((.+?)\)/m.exec(operator)?.[1]
  const contract = /^Answer \((.+?)\)/m.exec(operator)?.[1]
  if (skill === 'interpolation') {
    return decline(`I ask only about exact values, and this ${figure.kind.name} needs no estimate.`)
  }

  const seed = knownAs(figure, sectionOf(text, 'seed'))
  const hasSkill = ({ skills = [] }: Known) => Number(skills.some((name) => name === skill))
  const best = (questions: Known[]) =>
    random
      .shuffled(questions)
      .filter(({ form }) => form === (contract === 'choice' ? 'number' : contract))
      .filter((question) => question.text !== sectionOf(text, 'rejected'))
      .sort((a, b) => hasSkill(b) - hasSkill(a))[0]
  const flaw = drawFrom(rates.flaw, random)
  const flawed =
    flaw === 'duplicate'
      ? [seed ?? []].flat()
      : repertoireOf(figure).filter(
          (known) => flaw && known.flaw === flaw && known.text !== seed?.text,
        )
  // A flaw that cannot take the operator's form gives way to a sound question.
  const chosen = best(flawed) ?? best(harderThan(figure, seed, random))
  if (!chosen) {
    return decline(
      `I can find no new question about this ${figure.kind.name} whose answer has the form asked for (${contract}).`,
    )
  }

  const question = contract === 'choice' ? withChoices(chosen, random) : { ...chosen, choices: [] }
  const { reasoning, answer } = solutionOf(question)
  const terms = { unit: null, decimals: question.decimals ?? null, ordered: false }
  return {
    json: { plan: reasoning, question: question.text, choices: question.choices, answer, ...terms },
  }
}
