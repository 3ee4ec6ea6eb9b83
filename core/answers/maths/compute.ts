import Fraction from 'fraction.js'
import { LRUCache } from 'lru-cache'
import { seededRandom } from '@/core/random'
import { fromReal, isReal, type Complex } from './complex'
import { isClosed, type Expression } from './expression'
import { operationOf } from './operations'
import { NoValue, type Real } from './real'

/**
 * Where variables are tried. Signs and sizes vary so that `|x|` parts from `x` and `√(1 − x²)` has
 * a value somewhere; whole numbers of both parities serve `n!` and `(−1)^n`.
 */
const draws: ((int: (min: number, max: number) => number) => Fraction)[] = [
  (int) => new Fraction(int(1100, 2900), 1009),
  (int) => new Fraction(int(50, 450), 1013),
  (int) => new Fraction(-int(1100, 2900), 1019),
  (int) => new Fraction(-int(50, 450), 1021),
  (int) => new Fraction(int(-9000, 9000), 1031),
  (int) => new Fraction(int(-9000, 9000), 1033),
  (int) => new Fraction(int(-30_000, 30_000), 1039),
  (int) => new Fraction(int(300_000, 900_000), 97),
  (int) => new Fraction(-int(300_000, 900_000), 89),
  (int) => new Fraction(2 * int(2, 12)),
  (int) => new Fraction(2 * int(2, 12) + 1),
  (int) => new Fraction(int(3, 30)),
]
export const samplePoints = draws.map((_, point) => point)

/** Seeded by its name alone, a variable has the same values in every answer. */
const samples = new LRUCache<string, Fraction[]>({
  max: 500,
  memoMethod: (name) => {
    const { int } = seededRandom('variable', name)
    return draws.map((draw) => draw(int))
  },
})

function compute(expression: Expression, point: number): Complex {
  if (expression.type === 'number') return fromReal(expression.value)
  if (expression.type === 'name') return fromReal(samples.memo(expression.name)[point]!)
  const args = expression.args.map((part) => compute(part, point))
  const value = operationOf(expression.name)(...args)
  // `√x` is a real function: where it leaves the reals, the point is outside its domain.
  if (!isReal(value) && args.every(isReal) && !isClosed(expression)) {
    throw new NoValue('a value is not real')
  }
  return value
}

/** Matching two lists asks for each item's value many times. */
const known = new WeakMap<Expression, (Complex | NoValue)[]>()

export function valueAt(expression: Expression, point = 0): Complex | NoValue {
  const values = known.get(expression) ?? []
  known.set(expression, values)
  return (values[point] ??= attempt(() => compute(expression, point)))
}

export function attempt<T>(work: () => T): T | NoValue {
  try {
    return work()
  } catch (error) {
    if (error instanceof NoValue) return error
    throw error
  }
}

/** Null unless the expression is one real number. */
export function realValue(expression: Expression): Real | null {
  if (!isClosed(expression)) return null
  const value = valueAt(expression)
  return value instanceof NoValue || !isReal(value) ? null : value.re
}
