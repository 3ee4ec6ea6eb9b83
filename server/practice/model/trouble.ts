import Fraction from 'fraction.js'
import { seededRandom, type Random } from '@/core/random'
import type { Figure } from '../figures/kinds'
import { trueResult, type Question } from '../figures/question'
import { drawFrom } from './draws'
import { blindSpotOf, misreadingsOf, type Misreading } from './misreading'
import { rates } from './rates'
import { solutionOf } from './solution'

/** What may go wrong with one question. Every role draws the same, so their mistakes fit together. */
export interface Trouble {
  kind?: keyof typeof rates.trouble | 'blind-spot'
  /** One that changes the answer, except that a blind spot need not. */
  misreading?: Misreading
  /** The wrong result of a slip. */
  slip?: number
}

export function slipsOf(question: Question): number[] {
  if (!question.formula) return []
  const result = trueResult(question) as number
  if (question.choices.length > 0) return question.choices.map(Number).filter(Number.isFinite)
  const steps =
    question.form === 'fraction'
      ? [1 / Number(new Fraction(result).d)]
      : question.decimals
        ? [0.3, 1]
        : result > 25
          ? [1, 2, 10]
          : [1, 2]
  return steps.flatMap((step) => [result + step, result - step])
}

/** One that leads to another answer, and to none so absurd that a solver would notice. */
function mistake<T>(
  question: Question,
  candidates: T[],
  answerAfter: (candidate: T) => string | null,
  random: Random,
): T | undefined {
  const right = solutionOf(question).answer
  return random.shuffled(candidates).find((candidate) => {
    const answer = answerAfter(candidate)
    return answer !== null && answer !== right && answer.startsWith('-') === right?.startsWith('-')
  })
}

export function troubleOf(figure: Figure, question: Question): Trouble {
  const blindSpot = blindSpotOf(figure)
  if (blindSpot && question.facts.includes(blindSpot.fact))
    return { kind: 'blind-spot', misreading: blindSpot }

  const random = seededRandom('trouble', figure.id, question.text)
  const kind = drawFrom(rates.trouble, random)
  if (kind === 'slip') {
    const slip = mistake(
      question,
      slipsOf(question),
      (slip) => solutionOf(question, undefined, slip).answer,
      random,
    )
    if (slip !== undefined) return { kind, slip }
  }
  if (kind !== 'misread' && kind !== 'slip' && kind !== 'objection') return { kind }

  // Where there is no arithmetic to slip in, a value is misread instead.
  const candidates = question.facts.flatMap(misreadingsOf)
  const misreading = mistake(
    question,
    candidates,
    (one) => solutionOf(question, one).answer,
    random,
  )
  return kind === 'objection'
    ? { kind, misreading }
    : misreading
      ? { kind: 'misread', misreading }
      : {}
}
