import { call, isCall, isInteger, literal, type Expression } from './expression'
import { functions } from './operations'
import { functionAliases } from './tokens'

/** Text that fits the grammar and still means nothing, such as `sin(1, 2)`. */
export class NotMaths extends Error {}

export function scientific(image: string): Expression {
  const [mantissa, exponent] = image.split(/e\+?/i) as [string, string]
  const size = literal(exponent.replace('-', ''))
  const signed = exponent.startsWith('-') ? call('negate', size) : size
  return call('multiply', literal(mantissa), call('power', literal('10'), signed))
}

export const repeating = (image: string) =>
  literal(image.replace(/\\overline ?\{?(\d+)\}?/, '($1)'))

export const constant = (image: string) =>
  call(/pi/i.test(image) ? 'pi' : image.includes('inf') ? 'infinity' : image)

/** One spelling for `x_1` and `x_{1}`, and for `m∠ABC` and `∠ABC`. */
export function variable(image: string): Expression {
  const name = image
    .replaceAll(' ', '')
    .replace(/^m?(\\angle|\\triangle)/, '$1 ')
    .replace(/^(?:\\overline\{|\|)([A-Z]{2})[}|]/, '$1')
    .replace(/_([^{']+)/, '_{$1}')
  return { type: 'name', name }
}

export function suffixed(operand: Expression, suffix: string): Expression {
  if (suffix === '%') return call('divide', operand, literal('100'))
  return call(
    suffix === '°' ? 'radians' : suffix === '!' ? 'factorial' : 'doubleFactorial',
    operand,
  )
}

function isProperFraction(expression: Expression): boolean {
  if (!isCall(expression, 'divide')) return false
  const [top, bottom] = expression.args as [Expression, Expression]
  return isInteger(top) && isInteger(bottom) && top.value.lt(bottom.value)
}

/** Two factors with nothing between them: a product, or a mixed number such as `2\frac{1}{3}`. */
export function adjoin(left: Expression, right: Expression, opener: string): Expression {
  const isMixed = opener === '\\frac' && isInteger(left) && isProperFraction(right)
  return call(isMixed ? 'add' : 'multiply', left, right)
}

const isMinusOne = (expression: Expression) =>
  isCall(expression, 'negate') &&
  isInteger(expression.args[0]!) &&
  expression.args[0].value.equals(1)

/** `\sin^2 x` is a square, and `\sin^{-1} x` the inverse function. */
export function applied(
  image: string,
  args: Expression[],
  { base, exponent }: { base?: Expression; exponent?: Expression },
): Expression {
  const written = image.replace('\\', '')
  const [name, namedBase] = functionAliases[written] ?? [written]
  if (exponent && isMinusOne(exponent)) return applied(`arc${name}`, args, { base })
  const all = [...args, ...(base ? [base] : []), ...(namedBase ? [literal(namedBase)] : [])]
  const [least, most] = functions[name] ?? [Infinity, 0]
  if (all.length < least || all.length > most || (base && name !== 'log')) throw new NotMaths()
  return exponent ? call('power', call(name, ...all), exponent) : call(name, ...all)
}
