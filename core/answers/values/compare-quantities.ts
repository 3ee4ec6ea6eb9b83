import Fraction from 'fraction.js'
import { anyOf, different, equal, isEqual, undecided, type Comparison } from '../comparison'
import { attempt, realValue } from '../maths/compute'
import { call, digitsOf, fromFraction, isClosed, literal } from '../maths/expression'
import type { Expression } from '../maths/expression'
import { compareExpressions } from '../maths/identity'
import * as real from '../maths/real'
import type { Unit } from './units'
import type { Quantity, Rules } from './value'

/** An amount as written, and the factor that brings it to the unit of comparison. */
type Scaled = [amount: Expression, factor?: Expression]

const RADIAN = call('divide', literal('180'), call('pi'))
const HUNDRED = literal('100')
/** A decimal this long is a computer's print of a float, and no one's rounding. */
const FLOAT_DIGITS = 15

export function compareQuantities(a: Quantity, b: Quantity, rules: Rules): Comparison {
  const readings = [compareMeasures(a, b, rules)]
  if (a.algebra && !b.unit && !isClosed(b.amount)) return compareExpressions(a.algebra, b.amount)
  if (b.algebra && !a.unit && !isClosed(a.amount)) return compareExpressions(a.amount, b.algebra)
  // Two exact values that merely round alike stay different.
  if (a.approximation && !b.approximation) {
    readings.push(compareMeasures({ ...a, amount: a.approximation }, b, rules))
  } else if (b.approximation && !a.approximation) {
    readings.push(compareMeasures(a, { ...b, amount: b.approximation }, rules))
  }
  return anyOf(readings[0]!, ...readings.slice(1))
}

const measuredIn = ({ unit }: Quantity) => (unit?.dimension ? unit : undefined)

function compareMeasures(a: Quantity, b: Quantity, rules: Rules): Comparison {
  const [left, right] = [measuredIn(a), measuredIn(b)]
  if (left && right) return compareInUnits([a.amount, left], [b.amount, right], rules)
  if (left) return compareWithBare(a, left, b.amount, rules)
  if (right) return compareWithBare(b, right, a.amount, rules)
  return compareAmounts([a.amount], [b.amount], rules)
}

/** A missing unit is forgiven, unless the contract says which unit it would be. */
function compareWithBare(
  measured: Quantity,
  unit: Unit,
  bare: Expression,
  rules: Rules,
): Comparison {
  const { amount } = measured
  const asWritten =
    rules.unit && !rules.unit.isNoun && rules.unit.dimension === unit.dimension
      ? compareInUnits([amount, unit], [bare, rules.unit], rules)
      : compareAmounts([amount], [bare], rules)
  if (unit.dimension === 'percent')
    return anyOf(asWritten, compareAmounts([amount], [bare, HUNDRED], rules))
  if (unit.dimension === 'degree' && digitsOf(bare) === null) {
    return anyOf(asWritten, compareAmounts([amount], [bare, RADIAN], rules))
  }
  if (isEqual(asWritten) && measured.unitIsDoubtful && !rules.lettersAreUnits) {
    return undecided(`"${unit.text}" may be a unit or a variable.`)
  }
  return asWritten
}

function compareInUnits(
  [a, left]: [Expression, Unit],
  [b, right]: [Expression, Unit],
  rules: Rules,
): Comparison {
  if (left.dimension === right.dimension) {
    // A tolerance is in the contract's unit, or else in the smaller of the two.
    const smaller = left.size.lt(right.size) ? left : right
    const target = rules.unit?.dimension === left.dimension ? rules.unit : smaller
    const factor = ({ size }: Unit) =>
      size.equals(target.size) ? undefined : fromFraction(size.div(target.size))
    return compareAmounts([a, factor(left)], [b, factor(right)], rules)
  }
  const pair = [left.dimension, right.dimension].sort().join()
  if (pair === 'degree,radian') {
    const factor = ({ dimension }: Unit) => (dimension === 'radian' ? RADIAN : undefined)
    return compareAmounts([a, factor(left)], [b, factor(right)], rules)
  }
  const numbers = compareAmounts([a], [b], rules)
  if (pair === 'celsius,degree' || pair === 'degree,fahrenheit') return numbers
  return isEqual(numbers) && (left.isNoun || right.isNoun)
    ? undecided('The numbers are the same, but they may count different things.')
    : different('The units measure different things.')
}

const scaled = ([amount, factor]: Scaled) => (factor ? call('multiply', amount, factor) : amount)

function compareAmounts(a: Scaled, b: Scaled, rules: Rules): Comparison {
  const [left, right] = [scaled(a), scaled(b)]
  const strictly = compareExpressions(left, right)
  if (strictly.outcome !== 'different') return strictly
  const [x, y] = [realValue(left), realValue(right)]
  if (!x || !y) return strictly
  const reason = attempt(
    () => whyClose(x, y, rules) ?? whyRounded(a, y, rules) ?? whyRounded(b, x, rules),
  )
  return typeof reason === 'string' ? equal(reason) : strictly
}

/** By way of its shortest decimal, so that a tolerance of 0.1 is exactly a tenth. */
function exactly(bound: number): Fraction {
  const [mantissa, exponent] = bound.toExponential().split('e') as [string, string]
  return new Fraction(mantissa).mul(new Fraction(10).pow(Number(exponent)))
}

const isWithin = (x: real.Real, y: real.Real, bound: real.Real) =>
  real.order(real.abs(real.subtract(x, y)), bound) <= 0

function whyClose(x: real.Real, y: real.Real, { tolerance, decimals }: Rules): string | undefined {
  if (decimals !== undefined && real.round(x, decimals).equals(real.round(y, decimals))) {
    return 'The values are the same when rounded as the question asks.'
  }
  if (!tolerance) return undefined
  const { absolute = 0, relative = 0 } = tolerance
  const bounds = [
    exactly(absolute),
    ...[x, y].map((v) => real.multiply(real.abs(v), exactly(relative))),
  ]
  return bounds.some((bound) => isWithin(x, y, bound))
    ? 'The values are within the tolerance.'
    : undefined
}

function whyRounded([amount, factor]: Scaled, other: real.Real, rules: Rules): string | undefined {
  const [whole, fraction] = digitsOf(amount)?.split('.') ?? []
  if (!fraction || /^0+$/.test(fraction)) return undefined
  const significant = (whole + fraction).replace(/^0+/, '').length
  const isFloat = Math.min(fraction.length + 3, significant) >= FLOAT_DIGITS
  const isRounded = rules.rounded?.has(amount)
  if (!isFloat && !isRounded) return undefined
  const value = realValue(amount)!
  const target = factor ? real.divide(other, realValue(factor)!) : other
  if (isRounded && real.order(real.round(target, fraction.length), value) === 0) {
    return 'The decimal is the other value, rounded to its digits.'
  }
  const slack = real.multiply(real.abs(value), exactly(5e-15))
  return isFloat && !endsInDecimal(target) && isWithin(value, target, slack)
    ? 'The decimal is the other value, to the precision of a float.'
    : undefined
}

const endsInDecimal = (x: real.Real) => real.isExact(x) && 10n ** 400n % x.d === 0n
