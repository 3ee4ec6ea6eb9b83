import { beta } from 'jstat'
import { InputError } from '@/core/errors'

/** The most rows that an audit draws. */
export const MAX_DRAW = 20_000

/** Clopper and Pearson's one-sided bound: a higher rate would show so few errors only at `risk`. */
export const upperBound = (errors: number, reviewed: number, risk: number): number =>
  errors >= reviewed ? 1 : beta.inv(1 - risk, errors + 1, reviewed - errors)

/** The binomial chance of at most this many errors. */
const chanceOfAtMost = (errors: number, size: number, rate: number) =>
  beta.cdf(1 - rate, size - errors, errors + 1)

export interface Goal {
  /** The error rate to certify. */
  target: number
  /** The chance of certifying a release that is in truth worse. */
  risk: number
  /** A release with this rate is to pass with a chance of `power`. */
  expected: number
  power: number
}

/** The least number of rows in which this many errors still meet the target, or `limit`. */
function sizeFor(errors: number, { target, risk }: Goal, limit: number): number {
  let [low, high] = [errors, limit]
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2)
    if (chanceOfAtMost(errors, middle, target) <= risk) high = middle
    else low = middle
  }
  return high
}

/** The smallest draw that meets a goal, and the errors that it may hold. Few rows are all drawn. */
export function planDraw(goal: Goal, rows: number): { size: number; allowed: number } {
  if (goal.expected >= goal.target) {
    throw new InputError('The expected error rate must be below the target.')
  }
  for (let allowed = 0; ; allowed++) {
    const size = sizeFor(allowed, goal, MAX_DRAW + 1)
    if (Math.min(size, rows) > MAX_DRAW) {
      throw new InputError(
        `That needs over ${MAX_DRAW} reviews. Raise the target, or lower the expected rate or the power.`,
      )
    }
    // The margin keeps a product such as 0.29 × 100 from falling short of a whole number.
    if (size >= rows) return { size: rows, allowed: Math.floor(goal.target * rows + 1e-9) }
    if (chanceOfAtMost(allowed, size, goal.expected) >= goal.power) return { size, allowed }
  }
}
