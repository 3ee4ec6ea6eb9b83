import Fraction from 'fraction.js'

export type Expression =
  /** `text` keeps the digits as written, which say how a decimal was rounded. */
  | { type: 'number'; value: Fraction; text: string }
  | { type: 'name'; name: string }
  /** An operator, a function or, with no arguments, a constant. */
  | { type: 'call'; name: string; args: Expression[] }

export type Relator = '=' | '≈' | '≠' | '<' | '≤' | '>' | '≥' | ':'

/** `a`, `a = b`, `a < b ≤ c` or `a : b`, with one relator between each pair of sides. */
export interface Chain {
  sides: Expression[]
  relators: Relator[]
}

export const call = (name: string, ...args: Expression[]): Expression => ({
  type: 'call',
  name,
  args,
})

/** Takes digits such as `12`, `0.50` or the repeating `0.1(6)`. */
export function literal(text: string): Expression {
  const digits = text.replace(/^0+(?=\d)/, '').replace(/^\./, '0.')
  return {
    type: 'number',
    value: new Fraction(digits.includes('.') ? digits : BigInt(digits)),
    text: digits,
  }
}

export function fromFraction({ s, n, d }: Fraction): Expression {
  const size = d === 1n ? literal(`${n}`) : call('divide', literal(`${n}`), literal(`${d}`))
  return s < 0n ? call('negate', size) : size
}

export const isCall = (
  expression: Expression,
  name: string,
): expression is Expression & { type: 'call' } =>
  expression.type === 'call' && expression.name === name

export const isInteger = (expression: Expression): expression is Expression & { type: 'number' } =>
  expression.type === 'number' && !expression.text.includes('.')

export const contains = (expression: Expression, test: (part: Expression) => boolean): boolean =>
  test(expression) ||
  (expression.type === 'call' && expression.args.some((part) => contains(part, test)))

export const isClosed = (expression: Expression) =>
  !contains(expression, ({ type }) => type === 'name')

export function namesIn(expression: Expression): string[] {
  if (expression.type === 'call') return [...new Set(expression.args.flatMap(namesIn))]
  return expression.type === 'name' ? [expression.name] : []
}

/** The digits of a plain number, such as `0.50` in `-0.50`. */
export function digitsOf(expression: Expression): string | null {
  if (isCall(expression, 'negate')) return digitsOf(expression.args[0]!)
  return expression.type === 'number' && !expression.text.includes('(') ? expression.text : null
}

export function substitute(expression: Expression, values: Map<string, Expression>): Expression {
  if (expression.type === 'name') return values.get(expression.name) ?? expression
  if (expression.type === 'number') return expression
  return call(expression.name, ...expression.args.map((part) => substitute(part, values)))
}

export function isSameTree(a: Expression, b: Expression): boolean {
  if (a.type === 'number') return b.type === 'number' && a.value.equals(b.value)
  if (a.type === 'name') return b.type === 'name' && a.name === b.name
  return (
    isCall(b, a.name) &&
    a.args.length === b.args.length &&
    a.args.every((part, i) => isSameTree(part, b.args[i]!))
  )
}
