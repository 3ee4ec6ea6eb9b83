import * as real from './real'
import type { Real } from './real'

/** Built on `Real`, so that `(1 + i)^2` is as exact as `2^2`. */
export interface Complex {
  re: Real
  im: Real
}

export const fromReal = (re: Real): Complex => ({ re, im: real.ZERO })
export const isReal = (z: Complex) => real.isZero(z.im)
export const isZero = (z: Complex) => real.isZero(z.re) && real.isZero(z.im)
export const isBlurred = (z: Complex) => real.isBlurred(z.re) || real.isBlurred(z.im)

export function toReal(z: Complex): Real {
  if (!isReal(z)) throw new real.NoValue('a value is not real')
  return z.re
}

export const negate = (z: Complex): Complex => ({ re: real.negate(z.re), im: real.negate(z.im) })

export const add = (a: Complex, b: Complex): Complex => ({
  re: real.add(a.re, b.re),
  im: real.add(a.im, b.im),
})

export const subtract = (a: Complex, b: Complex) => add(a, negate(b))

export function multiply(a: Complex, b: Complex): Complex {
  if (isReal(a) && isReal(b)) return fromReal(real.multiply(a.re, b.re))
  return {
    re: real.subtract(real.multiply(a.re, b.re), real.multiply(a.im, b.im)),
    im: real.add(real.multiply(a.re, b.im), real.multiply(a.im, b.re)),
  }
}

export const normSquared = (z: Complex): Real =>
  real.add(real.multiply(z.re, z.re), real.multiply(z.im, z.im))

export function divide(a: Complex, b: Complex): Complex {
  if (isReal(a) && isReal(b)) return fromReal(real.divide(a.re, b.re))
  const { re, im } = multiply(a, { re: b.re, im: real.negate(b.im) })
  const norm = normSquared(b)
  return { re: real.divide(re, norm), im: real.divide(im, norm) }
}
