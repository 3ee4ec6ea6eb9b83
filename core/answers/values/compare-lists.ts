import { different, isEqual, undecided, type Comparison } from '../comparison'
import { infinitySign } from '../maths/identity'
import { matchAll, matchInOrder } from './match'
import type { Compare, List, Matrix, Rules, Value } from './value'

export function compareLists(a: List, b: List, rules: Rules, compare: Compare): Comparison {
  // The contract's order is about the list itself, and not about the points in it.
  const compareItems = (x: Value, y: Value) => compare(x, y, { ...rules, ordered: undefined })
  const [left, right] = [a.brackets, b.brackets]
  const isSet = left === '{}' || right === '{}'
  if (left && right && left !== right && rules.ordered === undefined) {
    if (isSet || (a.items.length === 2 && endsOf(a) !== endsOf(b)))
      return different('The brackets differ.')
  }
  if ((isHalfOpen(a) || isHalfOpen(b)) && endsOf(a) !== endsOf(b))
    return different('The brackets differ.')
  const hasRoles = [a, b].some(({ items }) => new Set(items.flatMap(targetOf).map(stem)).size > 1)
  if (
    (a.joiner === 'or') !== (b.joiner === 'or') &&
    (hasRoles || [...a.items, ...b.items].some(({ type }) => type === 'relation'))
  ) {
    return different('One answer needs all its conditions, and the other any one.')
  }
  const inOrder = matchInOrder(a.items, b.items, compareItems)
  if (isEqual(inOrder)) return inOrder
  if ([...a.items, ...b.items].every(({ type }) => type === 'assignment'))
    return matchAll(a.items, b.items, compareItems)
  const isTuple = [left, right].some((brackets) => brackets && brackets !== '{}')
  if (rules.ordered ?? isTuple) return inOrder
  const anyOrder = matchAll(a.items, b.items, compareItems)
  const isFree = rules.ordered === false || isSet || a.joiner !== ',' || b.joiner !== ','
  // Bare numbers are taken for solutions. Names may be a ranking, and `x = 1, y = 2` is not `2, 1`.
  const mayBeOrdered = [a, b].some(({ items }) => items.some(isLabel)) && !isFree
  return isEqual(anyOrder) && (mayBeOrdered || hasRoles)
    ? undecided('The parts are the same, but their order differs and may count.')
    : anyOrder
}

const isHalfOpen = ({ brackets }: List) => brackets === '[)' || brackets === '(]'

/** An infinite end is open however it is written. */
function endsOf({ brackets, items }: List): string {
  const isInfinite = (item?: Value) => item?.type === 'quantity' && infinitySign(item.amount) !== 0
  return (isInfinite(items[0]) ? '(' : brackets[0]!) + (isInfinite(items[1]) ? ')' : brackets[1]!)
}

const isLabel = (item: Value) =>
  item.type === 'words' || (item.type === 'quantity' && item.amount.type === 'name')

const targetOf = (item: Value): string[] =>
  item.type === 'assignment' && item.target[0]?.type === 'name' ? [item.target[0].name] : []

/** `x_1` and `x_2` are two values of one unknown. */
const stem = (name: string) => name.split('_')[0]

/** A vector's row or column is its tuple, and a list of equally long lists is a matrix. */
export function asList({ rows }: Matrix): List {
  const tuple = (items: Value[], brackets = '()'): List => ({
    type: 'list',
    items,
    brackets,
    joiner: ',',
  })
  const isVector = rows.length === 1 || rows.every((row) => row.length === 1)
  return isVector
    ? tuple(rows.flat())
    : tuple(
        rows.map((row) => tuple(row, '[]')),
        '[]',
      )
}
