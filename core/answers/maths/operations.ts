import Fraction from 'fraction.js'
import * as complex from './complex'
import { fromReal, toReal, type Complex } from './complex'
import * as real from './real'
import { NoValue, ONE, PI, ZERO, type Real } from './real'
import * as fn from './real-functions'

type Operation = (...args: Complex[]) => Complex

const whole = (value: number | bigint) => new Fraction(value)
const DEGREE = real.divide(PI, whole(180))
const RIGHT_ANGLE = real.divide(PI, whole(2))

const onReals =
  (operation: (...args: Real[]) => Real): Operation =>
  (...args) =>
    fromReal(operation(...args.map(toReal)))

function exp({ re, im }: Complex): Complex {
  const size = fromReal(fn.exp(re))
  return real.isZero(im) ? size : complex.multiply(size, { re: fn.cos(im), im: fn.sin(im) })
}

/** By squaring, so that a tower such as `9^9^9` meets the size limit within a few steps. */
function integerPower(base: Complex, exponent: bigint): Complex {
  if (exponent < 0n) return complex.divide(fromReal(ONE), integerPower(base, -exponent))
  if (exponent > 10n ** 12n) throw real.tooLarge()
  if (exponent <= 1n) return exponent === 0n ? fromReal(ONE) : base
  const half = integerPower(base, exponent / 2n)
  const square = complex.multiply(half, half)
  return exponent % 2n === 0n ? square : complex.multiply(square, base)
}

function power(base: Complex, exponent: Complex): Complex {
  const ratio = complex.isReal(exponent) ? real.asFraction(exponent.re) : null
  if (ratio?.d === 1n) return integerPower(base, ratio.s * ratio.n)
  if (ratio && ratio.d <= 100n) return integerPower(root(base, ratio.d), ratio.s * ratio.n)
  return exp(complex.multiply(exponent, fromReal(fn.ln(toReal(base)))))
}

function root(radicand: Complex, index: bigint): Complex {
  const x = toReal(radicand)
  if (index < 1n || index > 10n ** 6n) throw new NoValue('a root has no such index')
  return index === 2n && real.signOf(x) < 0
    ? { re: ZERO, im: fn.root(real.negate(x), 2n) }
    : fromReal(fn.root(x, index))
}

const hyperbolic = (x: Real, combine: typeof real.add) =>
  real.divide(combine(fn.exp(x), fn.exp(real.negate(x))), whole(2))

const extreme = (direction: number) =>
  onReals((...all) => all.reduce((a, b) => (real.order(b, a) === direction ? b : a)))

function moderateInteger(x: Real): bigint {
  const value = fn.toInteger(x)
  if (Math.abs(Number(value)) > 1e30) throw real.tooLarge()
  return value
}

const onIntegers = (method: 'gcd' | 'lcm') =>
  onReals((...all) => all.map((x) => whole(moderateInteger(x))).reduce((a, b) => a[method](b)))

/** What a person may call by name, each with the least and the most arguments that it takes. */
export const functions: Record<string, [least: number, most: number, Operation]> = {
  sin: [1, 1, onReals(fn.sin)],
  cos: [1, 1, onReals(fn.cos)],
  tan: [1, 1, onReals((x) => real.divide(fn.sin(x), fn.cos(x)))],
  cot: [1, 1, onReals((x) => real.divide(fn.cos(x), fn.sin(x)))],
  sec: [1, 1, onReals((x) => real.divide(ONE, fn.cos(x)))],
  csc: [1, 1, onReals((x) => real.divide(ONE, fn.sin(x)))],
  arcsin: [1, 1, onReals(fn.arcsin)],
  arccos: [1, 1, onReals((x) => real.subtract(RIGHT_ANGLE, fn.arcsin(x)))],
  arctan: [1, 1, onReals(fn.arctan)],
  sinh: [1, 1, onReals((x) => hyperbolic(x, real.subtract))],
  cosh: [1, 1, onReals((x) => hyperbolic(x, real.add))],
  tanh: [1, 1, onReals((x) => real.divide(hyperbolic(x, real.subtract), hyperbolic(x, real.add)))],
  exp: [1, 1, exp],
  ln: [1, 1, onReals(fn.ln)],
  log: [1, 2, onReals((x, base = whole(10)) => real.divide(fn.ln(x), fn.ln(base)))],
  abs: [1, 1, (z) => fromReal(complex.isReal(z) ? real.abs(z.re) : modulus(z))],
  floor: [1, 1, onReals(real.floor)],
  ceil: [1, 1, onReals((x) => real.floor(real.negate(x)).neg())],
  round: [1, 2, onReals((x, places = ZERO) => real.round(x, placesOf(places)))],
  min: [2, Infinity, extreme(-1)],
  max: [2, Infinity, extreme(1)],
  gcd: [2, Infinity, onIntegers('gcd')],
  lcm: [2, Infinity, onIntegers('lcm')],
  factorial: [1, 1, onReals(fn.factorial)],
  binom: [2, 2, onReals(fn.binomial)],
  radians: [1, 1, onReals((x) => real.multiply(x, DEGREE))],
  degrees: [1, 1, onReals((x) => real.divide(x, DEGREE))],
}

const modulus = (z: Complex) => fn.root(complex.normSquared(z), 2n)

function placesOf(x: Real): number {
  const places = Number(fn.toInteger(x))
  if (Math.abs(places) > 100) throw real.tooLarge()
  return places
}

const operators: Record<string, Operation> = {
  add: complex.add,
  subtract: complex.subtract,
  multiply: complex.multiply,
  divide: complex.divide,
  negate: complex.negate,
  power,
  root: (x, index) => root(x, fn.toInteger(toReal(index))),
  doubleFactorial: onReals(fn.doubleFactorial),
  pi: () => fromReal(PI),
  e: () => fromReal(fn.exp(ONE)),
  i: () => ({ re: ZERO, im: ONE }),
  infinity: () => {
    throw new NoValue('infinity is not a number')
  },
}

export const operationOf = (name: string): Operation => operators[name] ?? functions[name]![2]
