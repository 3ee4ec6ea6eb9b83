import { allOf, anyOf, different, equal, isEqual, undecided, type Comparison } from '../comparison'
import { call, digitsOf, isClosed, isSameTree, literal, type Expression } from '../maths/expression'
import { compareExpressions } from '../maths/identity'
import { parseChain } from '../maths/parse'
import { asList, compareLists } from './compare-lists'
import { compareQuantities } from './compare-quantities'
import { compareRelations } from './compare-relations'
import { realSetOf, type End, type Interval } from './intervals'
import { matchAll, matchInOrder } from './match'
import { printValue } from './print'
import { isSameTime } from './time'
import { quantity } from './value'
import type { Assignment, Ratio, Relation, Rules, Time, Union, Value, Words } from './value'
import { compareWords, looksLikeMaths, nameOf } from './words'

/** Each pair of types is handled in one order, which keeps the comparison symmetric. */
const precedence: Value['type'][] = [
  'words',
  'assignment',
  'matrix',
  'union',
  'relation',
  'list',
  'time',
  'ratio',
  'quantity',
]

const unlike = different('The answers are different kinds of thing.')

export function compareValues(a: Value, b: Value, rules: Rules): Comparison {
  if (precedence.indexOf(a.type) > precedence.indexOf(b.type)) return compareValues(b, a, rules)
  const compare = (x: Value, y: Value) => compareValues(x, y, rules)
  switch (a.type) {
    case 'words':
      return compareWithWords(a, b, rules)
    case 'assignment':
      return compareWithAssignment(a, b, rules)
    case 'matrix':
      return b.type === 'matrix'
        ? matchInOrder(a.rows, b.rows, (x, y) => matchInOrder(x, y, compare))
        : compare(asList(a), b)
    case 'union':
      return compareSets(a, b, rules) ?? compareWithUnion(a, b, compare)
    case 'relation':
      return compareSets(a, b, rules) ?? (b.type === 'relation' ? compareRelations(a, b) : unlike)
    case 'list':
      if (b.type !== 'list') return a.items.length === 1 ? compare(a.items[0]!, b) : several
      return a.items[0]?.type === 'relation' || b.items[0]?.type === 'relation'
        ? (compareSets(a, b, rules) ?? compareLists(a, b, rules, compareValues))
        : compareLists(a, b, rules, compareValues)
    case 'time':
      return compareTimes(a, b.type === 'ratio' ? b.time : b)
    case 'ratio':
      return compareWithRatio(a, b, rules)
    case 'quantity':
      return b.type === 'quantity' ? compareQuantities(a, b, rules) : unlike
  }
}

function compareWithUnion(
  a: Union,
  b: Value,
  compare: (x: Value, y: Value) => Comparison,
): Comparison {
  if (b.type !== 'union') return a.parts.length === 1 ? compare(a.parts[0]!, b) : unlike
  return a.variable && b.variable && a.variable !== b.variable
    ? otherVariables
    : matchAll(a.parts, b.parts, compare)
}

const otherVariables = different('The answers are about different variables.')
const several = different('One answer is a single value and the other is not.')

function compareWithWords(a: Words, b: Value, rules: Rules): Comparison {
  if (b.type === 'words') return compareWords(a.text, b.text, rules)
  if (b.type === 'assignment') return compareValues(a, b.value, rules)
  if (b.type === 'list' && b.items.length === 1) return compareValues(a, b.items[0]!, rules)
  if (b.type === 'list' && b.items.length === 0 && /^no solutions?$/i.test(a.text))
    return equal('Both answers say that there is no solution.')
  if (b.type === 'quantity' && !isClosed(b.amount)) {
    if (nameOf(a.text, rules.aliases) === nameOf(printValue(b), rules.aliases)) {
      return equal('The words are the same.')
    }
    const product = /^[A-Za-z]{2,3}$/.test(a.text) ? parseChain(a.text)?.sides[0] : undefined
    if (product) return compareExpressions(product, b.amount)
  }
  return looksLikeMaths(a.text) || /\d/.test(a.text)
    ? undecided('One answer is maths, and the other could not be read as maths.')
    : unlike
}

const algebraOf = (value: Value): Expression | null =>
  value.type === 'quantity' ? (value.algebra ?? value.amount) : null

function asRelation({ target, value }: Assignment): Relation | null {
  const side = algebraOf(value)
  return side && { type: 'relation', sides: [target[0]!, side], relators: ['='] }
}

/** `x = 5` is `5`, but it is not `y = 5`. */
function compareWithAssignment(a: Assignment, b: Value, rules: Rules): Comparison {
  if (b.type === 'assignment') {
    const sameTarget =
      a.target.length === b.target.length &&
      a.target.every((name, i) => isSameTree(name, b.target[i]!))
    if (sameTarget) return compareValues(a.value, b.value, rules)
    const [left, right] = [asRelation(a), asRelation(b)]
    return left && right
      ? compareRelations(left, right)
      : different('The answers name different unknowns.')
  }
  if (b.type === 'relation' && a.value.type === 'quantity')
    return compareRelations(asRelation(a)!, b)
  if (
    b.type === 'list' &&
    a.target.length > 1 &&
    a.value.type === 'list' &&
    b.items[0]?.type === 'assignment'
  ) {
    const items = a.value.items.map((value, i): Value => ({
      type: 'assignment',
      target: a.target.slice(i, i + 1),
      value,
    }))
    return matchAll(items, b.items, (x, y) => compareValues(x, y, rules))
  }
  return compareValues(a.value, b, rules)
}

function compareSets(a: Value, b: Value, rules: Rules): Comparison | null {
  const [left, right] = [realSetOf(a), realSetOf(b)]
  if (!left || !right) return null
  if (left.variable && right.variable && left.variable !== right.variable) {
    return otherVariables
  }
  const compareEnds = (x: End, y: End) =>
    x.isClosed === y.isClosed
      ? compareQuantities(x.at, y.at, rules)
      : different('One end is open and the other closed.')
  const result = matchAll(left.intervals, right.intervals, (x: Interval, y: Interval) =>
    matchInOrder(x, y, compareEnds),
  )
  return isEqual(result) ? equal('The answers describe the same set of numbers.') : result
}

function compareTimes(a: Time, b: Value | undefined): Comparison {
  if (b?.type !== 'time') return unlike
  return isSameTime(a, b) ? equal('The times are the same.') : different('The times differ.')
}

function compareWithRatio(a: Ratio, b: Value, rules: Rules): Comparison {
  const quotient = (terms: Expression[], i: number, j: number) =>
    quantity(call('divide', terms[i]!, terms[j]!))
  if (b.type === 'quantity') {
    if (a.terms.length !== 2 || b.unit) return unlike
    const result = compareQuantities(quotient(a.terms, 0, 1), b, rules)
    const mayBeTime = a.time && !rules.colonsAreRatios && digitsOf(b.amount) !== null
    return mayBeTime && isEqual(result) ? undecided('One answer may be a time of day.') : result
  }
  if (b.type !== 'ratio') return unlike
  if (a.time && b.time && !(rules.colonsAreRatios && a.time.minute && b.time.minute))
    return compareTimes(a.time, b.time)
  const asWritten = matchInOrder(a.terms, b.terms, compareExpressions)
  // A score of 0:3 is not 0:5.
  const hasZero = [...a.terms, ...b.terms].some((term) => isSameTree(term, literal('0')))
  if (a.terms.length !== b.terms.length || hasZero) return asWritten
  const steps = a.terms
    .slice(1)
    .map((_, i) =>
      compareQuantities(quotient(a.terms, i, i + 1), quotient(b.terms, i, i + 1), rules),
    )
  return anyOf(allOf(steps, 'The ratios are the same.'), asWritten)
}
