import Fraction from 'fraction.js'
import { limits } from '../limits'
import * as real from './real'
import { approximate, NoValue, toDecimal, type Real } from './real'

/** Series converge slowly past this, and no answer needs them to. */
const LARGEST_ARGUMENT = 10_000
const LARGEST_FACTORIAL = 2500n

function moderate(x: Real) {
  const value = toDecimal(x)
  if (value.abs().gt(LARGEST_ARGUMENT)) throw real.tooLarge()
  return value
}

/** Near zero these functions differ from 1, or from their argument, only in far digits. */
function series(name: 'exp' | 'sin' | 'cos', x: Real): Real {
  const value = moderate(x)
  const result = name === 'exp' ? value.exp() : real.withoutNoise(value[name](), value)
  return { ...approximate(result, x), ...(value.e < -9 && { blurred: true }) }
}

export const exp = (x: Real) => series('exp', x)
export const sin = (x: Real) => series('sin', x)
export const cos = (x: Real) => series('cos', x)

export function ln(x: Real): Real {
  if (real.signOf(x) <= 0) throw new NoValue('a logarithm is undefined')
  const gap = real.subtract(x, real.ONE)
  return real.isZero(gap) ? gap : approximate(toDecimal(x).ln(), x)
}

export function arctan(x: Real): Real {
  // The library's series crawls near ±1 and gives up on some large values, so halve the angle.
  const value = moderate(x)
  const half = value.div(value.times(value).plus(1).sqrt().plus(1))
  return approximate(half.atan().times(2), x)
}

export function arcsin(x: Real): Real {
  const cosine = root(real.subtract(real.ONE, real.multiply(x, x)), 2n)
  return real.multiply(new Fraction(2), arctan(real.divide(x, real.add(real.ONE, cosine))))
}

export function root(x: Real, index: bigint): Real {
  if (real.signOf(x) < 0) {
    if (index % 2n === 0n) throw new NoValue('an even root of a negative number is not real')
    return real.negate(root(real.negate(x), index))
  }
  const value = toDecimal(x)
  const exponent = toDecimal(new Fraction(1n, index))
  const result = index === 2n ? value.sqrt() : index === 3n ? value.cbrt() : value.pow(exponent)
  return approximate(result, x)
}

export function toInteger(x: Real): bigint {
  const value = real.asFraction(x)
  if (value?.d !== 1n) throw new NoValue('a whole number is needed')
  return value.s * value.n
}

/** `top × (top − step) × …` with `count` factors. */
function fallingProduct(top: bigint, count: bigint, step = 1n): Fraction {
  if (top < 0n || count < 0n) throw new NoValue('a factorial of a negative number is undefined')
  if (
    count > LARGEST_FACTORIAL ||
    Number(count) * Math.log2(Number(top)) > 1.2 * limits.integerBits
  )
    throw real.tooLarge()
  let product = 1n
  for (let i = 0n; i < count; i++) product *= top - i * step
  return real.exactRatio(product)
}

export const factorial = (x: Real) => fallingProduct(toInteger(x), toInteger(x))
export const doubleFactorial = (x: Real) =>
  fallingProduct(toInteger(x), (toInteger(x) + 1n) / 2n, 2n)

export function binomial(top: Real, bottom: Real): Real {
  const [n, k] = [toInteger(top), toInteger(bottom)]
  if (n >= 0n && (k < 0n || k > n)) return real.ZERO
  const count = k < n - k ? k : n - k
  return real.divide(fallingProduct(n, count), fallingProduct(count, count))
}
