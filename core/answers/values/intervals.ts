import { realValue } from '../maths/compute'
import { call, isClosed, literal, namesIn, substitute, contains } from '../maths/expression'
import type { Expression } from '../maths/expression'
import { infinitySign, isRational } from '../maths/identity'
import { signOf } from '../maths/real'
import { conditionsOf, type Condition } from './compare-relations'
import type { Unit } from './units'
import { quantity, type List, type Quantity, type Relation, type Value } from './value'

export interface End {
  at: Quantity
  isClosed: boolean
}
export type Interval = [low: End, high: End]

/** A set of real numbers, and the variable that was said to lie in it. */
export interface RealSet {
  variable?: string
  intervals: Interval[]
}

const TOP: End = { at: quantity(call('infinity')), isClosed: false }
const BOTTOM: End = { at: quantity(call('negate', call('infinity'))), isClosed: false }

/** The sign of `a − b`; NaN when it cannot be told. */
function order({ at: a }: End, { at: b }: End): number {
  const [x, y] = [infinitySign(a.amount), infinitySign(b.amount)]
  if (x || y) return Math.sign(x - y)
  const gap = a.unit?.text === b.unit?.text && realValue(call('subtract', a.amount, b.amount))
  return gap ? signOf(gap) : NaN
}

/** Null unless the value describes a set of reals: `[1, 2)`, `x < 3 or x > 5`, `x ≠ 0`. */
export function realSetOf(value: Value): RealSet | null {
  if (value.type === 'relation') return solve(value)
  if (value.type === 'assignment') {
    const [target] = value.target
    if (value.value.type !== 'quantity') return realSetOf(value.value)
    return target?.type === 'name'
      ? { variable: target.name, intervals: [point(value.value)] }
      : null
  }
  if (value.type === 'union') return combine(value.parts.map(realSetOf), 'or', value.variable)
  if (value.type !== 'list') return null
  if (value.brackets) return bracketed(value)
  const isIntervals = value.items.every(({ type }) => type === 'list')
  return combine(value.items.map(realSetOf), isIntervals || value.joiner === 'or' ? 'or' : 'and')
}

const point = (at: Quantity): Interval => [
  { at, isClosed: true },
  { at, isClosed: true },
]

function bracketed({ items, brackets }: List): RealSet | null {
  if (!items.every((item) => item.type === 'quantity')) return null
  if (brackets === '{}') return { intervals: merged(items.map(point)) }
  if (items.length !== 2) return null
  const end = (at: Quantity, isClosed: boolean) => ({
    at,
    isClosed: isClosed && !infinitySign(at.amount),
  })
  const [low, high] = [end(items[0]!, brackets[0] === '['), end(items[1]!, brackets[1] === ']')]
  return order(low, high) >= 0 ? null : { intervals: [[low, high]] }
}

function solve(relation: Relation): RealSet | null {
  const names = new Set(relation.sides.flatMap(namesIn))
  const [variable] = names
  if (!variable || names.size > 1) return null
  const sets = conditionsOf(relation).map((condition) =>
    solveLinear(condition, variable, relation.unit),
  )
  return combine(sets, 'and')
}

function solveLinear({ gap, relator }: Condition, variable: string, unit?: Unit): RealSet | null {
  if (gap.type !== 'call') return null
  const [left, right] = gap.args as [Expression, Expression]
  if (infinitySign(left) < 0 || infinitySign(right) > 0)
    return { variable, intervals: [[BOTTOM, TOP]] }
  if (!isLinear(gap)) return null
  const at = (x: string) => substitute(gap, new Map([[variable, literal(x)]]))
  const slope = call('subtract', at('1'), at('0'))
  const slopeValue = realValue(slope)
  if (!slopeValue || signOf(slopeValue) === 0) return null
  // The bound as written, where there is one, keeps its digits for a tolerance.
  const written = left.type === 'name' ? right : right.type === 'name' ? left : null
  const bound =
    written && isClosed(written) ? written : call('negate', call('divide', at('0'), slope))
  const end = { at: quantity(bound, unit), isClosed: relator === '≤' || relator === '=' }
  const [below, above]: [Interval, Interval] = [
    [BOTTOM, end],
    [end, TOP],
  ]
  if (relator === '=') return { variable, intervals: [[end, end]] }
  return {
    variable,
    intervals: relator === '≠' ? [below, above] : [signOf(slopeValue) > 0 ? below : above],
  }
}

const isLinear = (expression: Expression) =>
  isRational(expression) &&
  !contains(expression, (part) => {
    if (part.type !== 'call') return false
    if (part.name === 'multiply') return !part.args.some(isClosed)
    return part.name === 'divide'
      ? !isClosed(part.args[1]!)
      : part.name === 'power' && !isClosed(part)
  })

function combine(sets: (RealSet | null)[], joiner: 'and' | 'or', named?: string): RealSet | null {
  if (!sets.every((set) => set !== null)) return null
  const variables = new Set([named, ...sets.map((set) => set.variable)].filter(Boolean))
  if (variables.size > 1) return null
  const all = sets.map((set) => set.intervals)
  const intervals =
    joiner === 'or' ? merged(all.flat()) : all.reduce<Interval[] | null>(intersect, [[BOTTOM, TOP]])
  // Two contradictions are not one answer.
  return intervals?.length ? { variable: [...variables][0], intervals } : null
}

function intersect(a: Interval[] | null, b: Interval[]): Interval[] | null {
  const result: Interval[] = []
  for (const [x, y] of (a ?? []).flatMap((x) => b.map((y) => [x, y] as const))) {
    const [low, high] = [inner(x[0], y[0], 1), inner(x[1], y[1], -1)]
    const width = low && high ? order(high, low) : NaN
    if (Number.isNaN(width)) return null
    if (width > 0 || (width === 0 && low!.isClosed && high!.isClosed)) result.push([low!, high!])
  }
  return result
}

function inner(a: End, b: End, direction: number): End | null {
  const side = order(a, b) * direction
  if (Number.isNaN(side)) return null
  return side > 0 || (side === 0 && !a.isClosed) ? a : b
}

/** Joins intervals that touch or overlap. Ends that hold variables are left as they are. */
function merged(intervals: Interval[]): Interval[] {
  const result: Interval[] = []
  const sorted = intervals.toSorted(
    (a, b) => order(a[0], b[0]) || Number(b[0].isClosed) - Number(a[0].isClosed),
  )
  for (const [low, high] of sorted) {
    const last = result.at(-1)
    const [overlap, reach] = last ? [order(last[1], low), order(high, last[1])] : [NaN, NaN]
    const joins = overlap > 0 || (overlap === 0 && (last![1].isClosed || low.isClosed))
    if (!last || !joins || !(order(last[0], low) <= 0) || Number.isNaN(reach))
      result.push([low, high])
    else if (reach > 0 || (reach === 0 && high.isClosed)) last[1] = high
  }
  return result
}
