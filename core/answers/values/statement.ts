import { isEqual } from '../comparison'
import { digitsOf, isClosed, namesIn, type Expression } from '../maths/expression'
import { compareQuantities } from './compare-quantities'
import type { Measure } from './measure'
import { quantity, type Quantity, type Value } from './value'

/** What a question can ask for by name: `x`, `AB`, `f(2)`, `\tan A` or `\frac{AB}{CD}`. */
function isTarget(side: Expression): boolean {
  if (side.type !== 'call') return side.type === 'name'
  const takesNames = ['divide', 'sin', 'cos', 'tan'].includes(side.name)
  return takesNames && side.args.every(({ type }) => type === 'name')
}

/** Says what a chain states: a quantity, a ratio, a named value or a relation. */
export function fromMeasure(measure: Measure): Value | null {
  const { sides, relators } = measure.chain
  const [first] = sides as [Expression]
  if (relators.length === 0) return lastSide(measure)
  if (relators.includes(':')) return ratioOf(measure)
  if (relators.every((relator) => relator === '=' || relator === '≈')) {
    // Working, as in `546 - 122 = 424`, states its result.
    if (sides.every(isClosed)) return resultOf(measure)
    const last = sides.at(-1)!
    if (isTarget(first) && !namesIn(last).some((name) => namesIn(first).includes(name))) {
      const isWorking = sides.length === 2 || !sides.slice(1, -1).some(isTarget)
      if (isWorking) return { type: 'assignment', target: [first], value: resultOf(measure) }
    }
    if (sides.length === 2 && last.type === 'name' && isClosed(first) && !measure.unit) {
      return { type: 'assignment', target: [last], value: quantity(first) }
    }
  }
  const { algebra, chain, unit } = measure
  return algebra ? { type: 'relation', ...algebra } : { type: 'relation', ...chain, unit }
}

const lastSide = ({ chain, unit, algebra, unitIsDoubtful }: Measure): Quantity => ({
  type: 'quantity',
  amount: chain.sides.at(-1)!,
  unit,
  algebra: algebra?.sides.at(-1),
  unitIsDoubtful,
})

/** In `\sqrt{2} ≈ 1.41` the exact side is the answer, and the decimal a second way to write it. */
function resultOf(measure: Measure): Quantity {
  const result = lastSide(measure)
  const exact = measure.chain.sides.at(-2)!
  if (!isClosed(exact) || !digitsOf(result.amount)?.includes('.')) return result
  const [long, short] = [quantity(exact), quantity(result.amount)]
  const isRounding =
    !isEqual(compareQuantities(long, short, {})) &&
    isEqual(compareQuantities(long, short, { rounded: new Set([result.amount]) }))
  return isRounding ? { ...quantity(exact, result.unit), approximation: result.amount } : result
}

/** `3 : 4`, or what follows the last equals sign of `AB : CD = 3 : 4`. */
function ratioOf({ chain: { sides, relators }, unit }: Measure): Value | null {
  if (unit || relators.some((relator) => relator !== ':' && relator !== '=')) return null
  const terms = sides.slice(relators.lastIndexOf('=') + 1)
  if (terms.length < sides.length && !terms.every(isClosed)) return null
  return terms.length === 1 ? quantity(terms[0]!) : { type: 'ratio', terms }
}
