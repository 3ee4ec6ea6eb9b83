import Fraction from 'fraction.js'
import type { SkillName } from '@/core/evolve/skills'
import { optionLetter } from '@/core/protocol/problem'
import type { Random } from '@/core/random'
import type { Fact } from './fact'
import { range, short } from '../numbers'

/** The values of a question's facts, in order: rightly read, or not. */
type Values<Facts> = { -readonly [Index in keyof Facts]: number }

/** A result, or null at a tie, and the steps to it. Steps to a number end just before its "=". */
type Working<Result> = [result: Result | null, steps: string]

interface Parts<Facts, Result> {
  /** What a harder question exercises, for the evolver to match with its operator. */
  skills?: SkillName[]
  text: string
  facts: Facts
  work(values: Values<Facts>): Working<Result>
}

export interface Question extends Parts<readonly Fact[], number | string> {
  form: 'number' | 'fraction' | 'boolean' | 'category' | 'list' | 'expression' | 'equation'
  /** Empty unless it is multiple choice. */
  choices: string[]
  /** Every possible answer, where there are few. */
  options?: string[]
  /** The decimal places that the text asks for. */
  decimals?: number
  /** A Python expression over the facts' names that gives a numeric answer. A look-up has none. */
  formula?: string
}

export const lookUp = (text: string, fact: Fact): Question => ({
  form: 'number',
  text,
  choices: [],
  facts: [fact],
  work: ([value]) => [value!, `The question needs only the ${fact.what}, which is`],
})

type Numeric<Facts> = Parts<Facts, number> & { formula: string }

export const numeric = <const Facts extends readonly Fact[]>(parts: Numeric<Facts>): Question => ({
  ...parts,
  form: 'number',
  choices: [],
})

export const rounded = <const Facts extends readonly Fact[]>(parts: Numeric<Facts>): Question => ({
  ...numeric(parts),
  text: `${parts.text} Round to one decimal place.`,
  decimals: 1,
  formula: `round(${parts.formula}, 1)`,
  work(values: Values<Facts>) {
    const [exact, steps] = parts.work(values)
    // Near a half, rounding on the way or another rule for halves would change the answer.
    if (exact === null || Math.abs((Math.abs(exact * 10) % 1) - 0.5) < 0.06) return [null, steps]
    return [Math.round(exact * 10) / 10, steps]
  },
})

export const fraction = <const Facts extends readonly Fact[]>(parts: Numeric<Facts>): Question => ({
  ...numeric(parts),
  text: `${parts.text} Give a fraction in lowest terms.`,
  form: 'fraction',
  work(values: Values<Facts>) {
    const [value, steps] = parts.work(values)
    return [Number.isInteger(value) ? null : value, steps]
  },
})

export const yesOrNo = <const Facts extends readonly Fact[]>(
  parts: Parts<Facts, boolean>,
): Question => ({
  ...parts,
  text: `${parts.text} Answer yes or no.`,
  form: 'boolean',
  choices: [],
  options: ['yes', 'no'],
  work(values: Values<Facts>) {
    const [holds, steps] = parts.work(values)
    return [holds === null ? null : holds ? 'yes' : 'no', steps]
  },
})

export const category = <const Facts extends readonly Fact[]>(
  parts: Parts<Facts, string> & { options: string[] },
): Question => ({ ...parts, form: 'category', choices: [] })

export const everyOne = <const Facts extends readonly Fact[]>(
  parts: Parts<Facts, string[]>,
): Question => ({
  ...parts,
  text: `${parts.text} Separate the names with commas.`,
  form: 'list',
  choices: [],
  work(values: Values<Facts>) {
    const [names, steps] = parts.work(values)
    return [names?.join(', ') || null, steps]
  },
})

export const algebra = <const Facts extends readonly Fact[]>(
  form: 'expression' | 'equation',
  parts: Parts<Facts, string>,
): Question => ({ ...parts, skills: ['symbolic'], form, choices: [] })

const trueValues = ({ facts }: Pick<Question, 'facts'>): number[] => facts.map(({ value }) => value)

export const hasOneAnswer = (question: Question): boolean =>
  question.work(trueValues(question))[0] !== null

/** A result as it is written in an answer or an option. */
export function written(question: Question, result: number | string): string {
  if (typeof result === 'string') return result
  if (question.form === 'fraction') return new Fraction(result).toFraction()
  return question.decimals ? result.toFixed(question.decimals) : short(result)
}

/** The letter where there are choices; null when the result is none of them. */
export function answerFor(question: Question, result: number | string): string | null {
  const answer = written(question, result)
  if (question.choices.length === 0) return answer
  const index = question.choices.indexOf(answer)
  return index < 0 ? null : optionLetter(index)
}

export function trueResult(question: Question): number | string {
  const [result] = question.work(trueValues(question))
  if (result === null) throw new Error(`"${question.text}" has no single answer`)
  return result
}

export const trueAnswer = (question: Question): string => answerFor(question, trueResult(question))!

/** The same question as multiple choice. Numbers are evenly spaced, so none stands out. */
export function withChoices(question: Question, random: Random): Question {
  if (question.options) return { ...question, choices: question.options }
  const [result] = question.work(trueValues(question))
  if (typeof result !== 'number') return question
  const step = question.decimals ? random.pick([0.3, 0.4, 0.6]) : random.int(1, result > 30 ? 5 : 2)
  const below = Math.min(random.int(0, 3), result >= 0 ? Math.floor(result / step) : 3)
  const choices = range(-below, 3 - below).map((i) => written(question, result + i * step))
  return { ...question, choices }
}

/** Python for the sum of some facts. */
export const totalOf = (facts: readonly Fact[]): string =>
  `(${facts.map(({ name }) => name).join(' + ')})`

/** Python for a list of some facts. */
export const listOf = (facts: readonly Fact[]): string =>
  `[${facts.map(({ name }) => name).join(', ')}]`
