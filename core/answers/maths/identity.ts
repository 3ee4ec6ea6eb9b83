import { different, equal, undecided, type Comparison } from '../comparison'
import * as complex from './complex'
import { attempt, samplePoints, valueAt } from './compute'
import { call, contains, isCall, isClosed, isInteger, isSameTree } from './expression'
import type { Expression } from './expression'
import { isExact, NoValue, ONE, signOf } from './real'

const arithmetic = ['add', 'subtract', 'multiply', 'divide', 'negate']
const smooth = [...arithmetic, 'sin', 'cos', 'tan', 'cot', 'sec', 'csc', 'exp']

const usesOnly = (expression: Expression, names: string[]) =>
  !contains(expression, (part) => {
    if (part.type !== 'call' || names.includes(part.name)) return false
    return !(part.name === 'power' && isInteger(part.args[1]!)) && !isClosed(part)
  })

/** A quotient of polynomials in its variables. */
export const isRational = (expression: Expression) => usesOnly(expression, arithmetic)

export function infinitySign(expression: Expression): number {
  if (isCall(expression, 'negate')) return -infinitySign(expression.args[0]!)
  return isCall(expression, 'infinity') ? 1 : 0
}

/** Whether two expressions have one value wherever both are defined. */
export function compareExpressions(a: Expression, b: Expression): Comparison {
  if (isSameTree(a, b)) return equal('The values are the same.')
  if (infinitySign(a) !== infinitySign(b)) return different('The values differ.')
  const closed = isClosed(a) && isClosed(b)
  // Without kinks or branches, what holds at a few random points holds everywhere.
  const enough = closed ? 1 : usesOnly(a, smooth) && usesOnly(b, smooth) ? 3 : Infinity
  let agreed = 0
  let obstacle = 'they differ, if at all, past the 30th digit'
  for (const point of closed ? [0] : samplePoints) {
    const gap = gapAt(a, b, point)
    if (gap instanceof NoValue) obstacle = gap.message
    else if (!complex.isZero(gap)) return different('The values differ.')
    else if (!complex.isBlurred(gap) && ++agreed === enough) break
  }
  if (agreed < (closed ? 1 : 2)) return undecided(`The values cannot be compared: ${obstacle}.`)
  return equal(closed ? 'The values are the same.' : 'The expressions agree at every sample point.')
}

function gapAt(a: Expression, b: Expression, point: number) {
  const [x, y] = [valueAt(a, point), valueAt(b, point)]
  if (x instanceof NoValue) return x
  if (y instanceof NoValue) return y
  // Exact values differ on sight, even where their difference is too large to work out.
  if (isExact(x.re) && isExact(y.re) && !x.re.equals(y.re)) return complex.fromReal(ONE)
  return attempt(() => complex.subtract(x, y))
}

/** The sign of the constant `a / b`; 0 when the quotient varies, and null when it is unknown. */
export function proportion(a: Expression, b: Expression): number | null {
  const quotient = call('divide', a, b)
  let first: complex.Complex | undefined
  let agreed = 0
  for (const point of samplePoints) {
    const value = valueAt(quotient, point)
    if (value instanceof NoValue) continue
    const constant = (first ??= value)
    const gap = attempt(() => complex.subtract(value, constant))
    if (gap instanceof NoValue || complex.isBlurred(gap)) continue
    if (!complex.isZero(gap) || complex.isZero(value)) return 0
    agreed++
  }
  return first && agreed >= 3 ? signOf(first.re) || 1 : null
}
