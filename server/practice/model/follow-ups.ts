import { seededRandom } from '@/core/random'
import type { Fact } from '../figures/fact'
import type { Figure } from '../figures/kinds'
import { fraction, hasOneAnswer, numeric, trueResult, yesOrNo } from '../figures/question'
import { exceeds, short } from '../numbers'
import type { Known } from './repertoire'

/** One for the result of each round but the last. */
const LETTERS = ['p', 'q', 'r', 's']

/** A further step needs a whole number to start from. */
export const canGoOn = (question: Known): boolean =>
  question.form === 'number' &&
  !question.flaw &&
  !question.decimals &&
  Number.isInteger(trueResult(question))

function stepsFrom(inner: Known, letter: string, fact: Fact, factor: number): Known[] {
  const lead = `${inner.text} Call that result ${letter}.`
  const read = `the ${fact.what}`
  /** Works the inner question, and then the step from its result and the fact. */
  const then =
    <Result>(step: (result: number, value: number) => [Result | null, string]) =>
    (values: readonly number[]): [Result | null, string] => {
      const [result, steps] = inner.work([...values])
      if (typeof result !== 'number') return [null, steps]
      const value = values[inner.facts.indexOf(fact)]!
      const [outcome, more] = step(result, value)
      return [
        outcome,
        `${steps} ${short(result)}. That is ${letter}, and ${read} is ${value}. ${more}`,
      ]
    }
  const { facts } = inner
  return [
    numeric({
      text: `${lead} Finally, what is ${factor} times ${letter}, less ${read}?`,
      facts,
      formula: `${factor} * (${inner.formula}) - ${fact.name}`,
      work: then((p, x) => [factor * p - x, `Taking it from ${factor} × ${short(p)} leaves`]),
    }),
    fraction({
      text: `${lead} Finally, what is the ratio of ${letter} to ${factor} times ${read}?`,
      facts,
      formula: `(${inner.formula}) / (${factor} * ${fact.name})`,
      work: then((p, x) => [
        x === 0 ? null : p / (factor * x),
        `In lowest terms, ${short(p)} over ${factor * x} is`,
      ]),
    }),
    yesOrNo({
      text: `${lead} Finally, is ${letter} more than ${factor} times ${read}?`,
      facts,
      work: then((p, x) => [
        exceeds(p, factor * x),
        `That sets ${short(p)} against ${factor * x}, so the answer is`,
      ]),
    }),
  ]
}

/** Questions that take one more step from this one's result, for the round after its own. */
export function followUpsOf({ id }: Figure, inner: Known): Known[] {
  const round = inner.round ?? 1
  const letter = LETTERS[round - 1]
  if (!letter || !canGoOn(inner)) return []
  const random = seededRandom('follow-ups', id, inner.text)
  return random
    .shuffled([2, 3, 4, 5, 6, 7])
    .slice(0, 4)
    .flatMap((factor) => stepsFrom(inner, letter, random.pick(inner.facts), factor))
    .filter(hasOneAnswer)
    .map((question) => ({ ...question, round: round + 1 }))
}
