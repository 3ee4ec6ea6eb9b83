import { Decimal } from 'decimal.js'
import Fraction from 'fraction.js'
import { limits } from '../limits'

/** An expression has no value here, or none that can be reached within the limits. */
export class NoValue extends Error {
  override name = 'NoValue'
}

const Precise = Decimal.clone({ precision: 40 })
/** Values that agree this far are one value. The last ten digits absorb rounding. */
const TRUSTED_DIGITS = 30
const LARGEST_EXPONENT = 10_000

interface Approximation {
  value: Decimal
  /** Detail fell beyond the trusted digits, so agreement with another value proves nothing. */
  blurred: boolean
}

/** Exact for as long as the arithmetic stays rational. */
export type Real = Fraction | Approximation

export const ZERO = new Fraction(0)
export const ONE = new Fraction(1)
export const PI: Real = {
  value: new Precise('3.141592653589793238462643383279502884197'),
  blurred: false,
}

const LARGEST_INTEGER = 1n << BigInt(limits.integerBits)
// Reducing a fraction takes time quadratic in the shorter of its two parts.
const LARGEST_SHORTER_PART = 1n << 2048n
const SHARP = 10n ** BigInt(TRUSTED_DIGITS - 2)

export const tooLarge = () => new NoValue('a value is too large to compute')

export const isExact = (x: Real): x is Fraction => x instanceof Fraction
export const isBlurred = (x: Real) => !isExact(x) && x.blurred
export const isZero = (x: Real) => (isExact(x) ? x.n === 0n : x.value.isZero())
export const signOf = (x: Real) => (isZero(x) ? 0 : isExact(x) ? Number(x.s) : x.value.s)

const size = (n: bigint) => (n < 0n ? -n : n)

export function exactRatio(top: bigint, bottom = 1n): Fraction {
  if (size(top) > LARGEST_SHORTER_PART && size(bottom) > LARGEST_SHORTER_PART) {
    // Giants are reduced only where one step does it, as in `2020! / 2018!`.
    if (top % bottom === 0n) return exactRatio(top / bottom)
    if (bottom % top === 0n) return exactRatio(1n, bottom / top)
    throw tooLarge()
  }
  if (size(top) > LARGEST_INTEGER || size(bottom) > LARGEST_INTEGER) throw tooLarge()
  return new Fraction(top, bottom)
}

export function toDecimal(x: Real): Decimal {
  if (!isExact(x)) return x.value
  const numerator = new Precise(`${x.s * x.n}`)
  return x.d === 1n ? numerator.toSignificantDigits() : numerator.div(`${x.d}`)
}

export const toNumber = (x: Real): number =>
  isExact(x) && x.d === 1n ? Number(x.s * x.n) : toDecimal(x).toNumber()

const losesDigits = (x: Real) => (isExact(x) ? x.n > SHARP : x.blurred)

/** The result of an inexact operation on `operands`. */
export function approximate(value: Decimal, ...operands: Real[]): Approximation {
  if (value.isNaN()) throw new NoValue('a value is undefined')
  if (!value.isFinite() || Math.abs(value.e) > LARGEST_EXPONENT) throw tooLarge()
  return { value, blurred: operands.some(losesDigits) }
}

/** What is left of a cancellation, as in `sin(π)`, is rounding and counts as zero. */
export const withoutNoise = (value: Decimal, scale: Decimal): Decimal =>
  value.e < scale.e - TRUSTED_DIGITS ? new Precise(0) : value

export function add(a: Real, b: Real): Real {
  if (isExact(a) && isExact(b)) return exactRatio(a.s * a.n * b.d + b.s * b.n * a.d, a.d * b.d)
  if (isExact(a) && isZero(a)) return b
  if (isExact(b) && isZero(b)) return a
  const [x, y] = [toDecimal(a), toDecimal(b)]
  if (x.isZero() || y.isZero()) return approximate(x.plus(y), a, b)
  const sum = approximate(withoutNoise(x.plus(y), x.e > y.e ? x : y), a, b)
  return Math.abs(x.e - y.e) > TRUSTED_DIGITS - 2 ? { ...sum, blurred: true } : sum
}

export const negate = (x: Real): Real => (isExact(x) ? x.neg() : { ...x, value: x.value.neg() })
export const subtract = (a: Real, b: Real) => add(a, negate(b))
export const abs = (x: Real) => (signOf(x) < 0 ? negate(x) : x)
export const order = (a: Real, b: Real) => signOf(subtract(a, b))

export function multiply(a: Real, b: Real): Real {
  if (isExact(a) && isExact(b)) return exactRatio(a.s * b.s * a.n * b.n, a.d * b.d)
  if (a === ZERO || b === ZERO) return ZERO
  return approximate(toDecimal(a).times(toDecimal(b)), a, b)
}

export function divide(a: Real, b: Real): Real {
  if (isZero(b)) throw new NoValue('it divides by zero')
  if (isExact(a) && isExact(b)) return exactRatio(a.s * b.s * a.n * b.d, a.d * b.n)
  return approximate(toDecimal(a).div(toDecimal(b)), a, b)
}

export function floor(x: Real): Fraction {
  if (isExact(x)) return x.floor()
  if (x.blurred || x.value.e > TRUSTED_DIGITS - 5) throw tooLarge()
  return new Fraction(BigInt(x.value.toSignificantDigits(TRUSTED_DIGITS).floor().toFixed()))
}

/** Halves go away from zero, as at school. */
export function round(x: Real, places: number): Fraction {
  const scale = new Fraction(10).pow(places)
  return floor(add(multiply(abs(x), scale), new Fraction(1, 2)))
    .div(scale)
    .mul(signOf(x))
}

/** The fraction behind a value such as `sin(π/6)`, when its decimal ends early. */
export function asFraction(x: Real): Fraction | null {
  if (isExact(x)) return x
  const value = x.value.toSignificantDigits(TRUSTED_DIGITS)
  const isShort = !x.blurred && value.precision() <= 12 && Math.abs(value.e) <= 12
  return isShort ? new Fraction(value.toFixed()) : null
}
