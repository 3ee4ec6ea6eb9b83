import { seededRandom } from '@/core/random'
import type { Fact } from '../figures/fact'
import type { Figure } from '../figures/kinds'
import { hasOneAnswer, type Question } from '../figures/question'
import { misreadingsOf } from './misreading'
import { questionsQuoting } from './quoted-values'

export interface Known extends Question {
  flaw?: 'too-easy' | 'text-only' | 'ungrounded' | 'inconsistent'
  /** What anyone who looks at the figure would hold against it. */
  complaint?: string
  /** Set on a follow-up, from 2. */
  round?: number
}

/** The round of evolution that makes such a question. An easy one, or a stranger, is of round 0. */
export const roundOf = (question?: Known): number =>
  !question || question.flaw === 'too-easy' ? 0 : (question.round ?? 1)

const absentees = [
  ['Apply the correction given in the footnote first.', 'a footnote'],
  ['Use the values in the inset at the top right.', 'an inset'],
  ['Leave out anything that is marked with a red asterisk.', 'a red asterisk'],
] as const

/** Every question that the model can ask or answer about a figure, follow-ups aside. */
export function repertoireOf({ id, facts, easy, hard }: Figure): Known[] {
  const random = seededRandom('repertoire', id)
  const ungrounded = (question: Question): Known => {
    const [lead, thing] = random.pick(absentees)
    const complaint = `The question relies on ${thing}, and the figure has none.`
    return { ...question, text: `${lead} ${question.text}`, flaw: 'ungrounded', complaint }
  }
  const inconsistent = (question: Question): Known => {
    const { fact, value } = random.pick(misreadingsOf(random.pick(question.facts)))
    const complaint = `The question says that the ${fact.what} is ${value}, but the figure shows ${fact.value}.`
    return {
      ...question,
      text: `As shown, the ${fact.what} is ${value}. ${question.text}`,
      flaw: 'inconsistent',
      complaint,
    }
  }
  const quoting = questionsQuoting(random.shuffled(facts).slice(0, 3) as [Fact, Fact, Fact])
  return [
    ...hard,
    ...easy.map((question): Known => ({ ...question, flaw: 'too-easy' })),
    ...quoting.filter(hasOneAnswer).map((question): Known => ({ ...question, flaw: 'text-only' })),
    ...hard.map(ungrounded),
    ...hard.map(inconsistent),
  ]
}
