import { allOf, anyOf, different, equal, isEqual, undecided, type Comparison } from '../comparison'
import { call, isClosed, isInteger, literal, type Expression } from '../maths/expression'
import { compareExpressions, isRational, proportion } from '../maths/identity'
import { matchAll } from './match'
import type { Relation } from './value'

/** `gap = 0`, `gap ≠ 0`, `gap < 0` or `gap ≤ 0`. */
export interface Condition {
  gap: Expression
  relator: '=' | '≠' | '<' | '≤'
}

const flipped = { '>': '<', '≥': '≤' } as const

export function conditionsOf({ sides, relators }: Relation): Condition[] {
  return relators.map((relator, i) => {
    const [left, right] = [sides[i]!, sides[i + 1]!]
    return relator === '>' || relator === '≥'
      ? { gap: call('subtract', right, left), relator: flipped[relator] }
      : {
          gap: call('subtract', left, right),
          relator: relator === '≈' || relator === ':' ? '=' : relator,
        }
  })
}

export function compareRelations(a: Relation, b: Relation): Comparison {
  if (
    a.unit &&
    b.unit &&
    (a.unit.dimension !== b.unit.dimension || !a.unit.size.equals(b.unit.size))
  ) {
    return undecided('The relations are in different units.')
  }
  const [left, right] = [conditionsOf(a), conditionsOf(b)]
  if (left.length === 1 && right.length === 1) return compareConditions(left[0]!, right[0]!)
  return matchAll(left, right, compareConditions)
}

function compareConditions(a: Condition, b: Condition): Comparison {
  if (a.relator !== b.relator) return different('The relations have different signs.')
  // Any two true statements about numbers are proportional, so `2 < 3` would equal `4 < 9`.
  if (isClosed(a.gap) || isClosed(b.gap)) return compareSides(a.gap, b.gap)
  const isEquation = a.relator === '=' || a.relator === '≠'
  const direct = compareGaps(a.gap, b.gap, isEquation)
  if (isEqual(direct) || !isEquation) return direct
  const [left, right] = [asQuotient(a.gap), asQuotient(b.gap)]
  if (!left.bottom && !right.bottom) return direct
  return anyOf(direct, compareGaps(left.top, right.top, true))
}

function compareSides(a: Expression, b: Expression): Comparison {
  const sidesOf = (gap: Expression) => (gap.type === 'call' ? gap.args : [])
  const parts = sidesOf(a).map((side, i) => compareExpressions(side, sidesOf(b)[i]!))
  return allOf(parts, 'The sides are the same.')
}

function compareGaps(a: Expression, b: Expression, maySwapSign: boolean): Comparison {
  if (isEqual(compareExpressions(a, b))) return equal('The relations are the same.')
  const signs = [proportion(a, b), proportion(b, a)]
  if (signs.every((sign) => sign === 1 || (maySwapSign && sign === -1))) {
    return equal('One relation is the other, rearranged.')
  }
  return !signs.includes(null) && isRational(a) && isRational(b)
    ? different('Neither relation is a rearrangement of the other.')
    : undecided('The relations could not be rearranged into each other.')
}

interface Quotient {
  top: Expression
  bottom?: Expression
}

/** Clearing denominators repeats them, so the work is bounded by how many there may be. */
const MOST_DENOMINATORS = 6

const times = (a: Expression, b?: Expression) => (b ? call('multiply', a, b) : a)
const timesEither = (a?: Expression, b?: Expression) => (a ? times(a, b) : b)

/** Clears denominators that hold a variable, so that `y = 1/x` meets `xy = 1`. */
function asQuotient(whole: Expression): Quotient {
  let denominators = 0
  function clear(part: Expression): Quotient {
    if (part.type !== 'call' || part.args.length === 0) return { top: part }
    const [first, second = literal('1')] = part.args as [Expression, Expression?]
    const clears = ['add', 'subtract', 'multiply', 'divide', 'negate'].includes(part.name)
    if (!clears && !(part.name === 'power' && isInteger(second))) return { top: part }
    const [a, b] = [clear(first), clear(second)]
    const bottom = timesEither(a.bottom, b.bottom)
    switch (part.name) {
      case 'negate':
        return { top: call('negate', a.top), bottom }
      case 'power':
        return {
          top: call('power', a.top, second),
          bottom: bottom && call('power', bottom, second),
        }
      case 'multiply':
        return { top: times(a.top, b.top), bottom }
      case 'divide':
        if (isClosed(second)) return { top: call('divide', a.top, second), bottom: a.bottom }
        if (++denominators > MOST_DENOMINATORS) return { top: part }
        return { top: times(a.top, b.bottom), bottom: times(b.top, a.bottom) }
      default:
        return { top: call(part.name, times(a.top, b.bottom), times(b.top, a.bottom)), bottom }
    }
  }
  return clear(whole)
}
