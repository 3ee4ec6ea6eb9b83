import type { Comparison } from '../comparison'
import type { Tolerance } from '../contract'
import type { Expression, Relator } from '../maths/expression'
import type { Unit } from './units'

export interface Quantity {
  type: 'quantity'
  amount: Expression
  unit?: Unit
  /** The whole as algebra, where the unit could also be variables: `2 m`, `3mg`. */
  algebra?: Expression
  /** In `2m`, nothing says that the letter is a unit. */
  unitIsDoubtful?: boolean
  /** The decimal that the answer itself gives for its value: `√2 ≈ 1.41`. */
  approximation?: Expression
}

export interface Words {
  type: 'words'
  text: string
}

export interface Ratio {
  type: 'ratio'
  terms: Expression[]
  /** Set when it could as well be a time of day: `3:30`. */
  time?: Time
}

export interface Time {
  type: 'time'
  hour: number
  minute: number
  second?: number
  half?: 'am' | 'pm'
}

/** `x = 5`, `f(x) = x^2` or `(p, q) = (3, 2)`. */
export interface Assignment {
  type: 'assignment'
  target: Expression[]
  value: Value
}

export interface Relation {
  type: 'relation'
  sides: Expression[]
  relators: Relator[]
  unit?: Unit
}

export interface List {
  type: 'list'
  items: Value[]
  /** `()`, `[]`, `[)`, `(]`, `{}` or none. A pair in brackets is also an interval. */
  brackets: string
  /** A conjunction, like a set's braces, says that order does not count. */
  joiner: ',' | 'and' | 'or'
}

export interface Union {
  type: 'union'
  parts: Value[]
  variable?: string
}

export interface Matrix {
  type: 'matrix'
  rows: Value[][]
}

export type Value = Quantity | Words | Ratio | Time | Assignment | Relation | List | Union | Matrix

/** What a contract says about comparing values. */
export interface Rules {
  tolerance?: Tolerance
  decimals?: number
  unit?: Unit
  ordered?: boolean
  aliases?: Record<string, string[]>
  /** The letter in `2m` is known to be a unit. */
  lettersAreUnits?: boolean
  /** `10:20` is known to be a ratio. */
  colonsAreRatios?: boolean
  /** Decimals that stand for anything that rounds to them. */
  rounded?: ReadonlySet<Expression>
}

export type Compare = (a: Value, b: Value, rules: Rules) => Comparison

export const quantity = (amount: Expression, unit?: Unit): Quantity => ({
  type: 'quantity',
  amount,
  unit,
})

export function partsOf(value: Value): Value[] {
  if (value.type === 'assignment') return [value.value]
  if (value.type === 'list') return value.items
  if (value.type === 'union') return value.parts
  return value.type === 'matrix' ? value.rows.flat() : []
}

/** The 5 of `x = 5`. */
export const assigned = (value: Value): Value => (value.type === 'assignment' ? value.value : value)

export const isMaths = (value: Value): boolean =>
  value.type !== 'words' && partsOf(value).every(isMaths)
