import { isReal } from './maths/complex'
import { valueAt } from './maths/compute'
import { contains, isCall, namesIn } from './maths/expression'
import { parseChain } from './maths/parse'
import { toLatex } from './maths/print'
import { asFraction, NoValue, toNumber } from './maths/real'
import { tidyAnswer, unreadable, type Unreadable } from './plain-answer'

export type Evaluation = { ok: true; value: number; exact: string } | Unreadable

/** Computes closed arithmetic. `exact` is a reduced fraction or, for an irrational, the expression. */
export function evaluate(source: string): Evaluation {
  const tidied = tidyAnswer(source.replace(/\b(?:math|Math|np)\./g, '').replace(/=\s?$/, ''))
  if (!tidied.ok) return unreadable(tidied.reason.replace('answer', 'expression'))
  const chain = parseChain(tidied.text)
  const expression = chain?.relators.length === 0 ? chain.sides[0] : undefined
  if (!expression) {
    return unreadable(
      'This is not one arithmetic expression. Write numbers without separators or units.',
    )
  }
  const [unknown] = namesIn(expression)
  if (unknown) return unreadable(`The expression has an unknown, ${unknown}.`)
  // Programmers mean base e by it, and textbooks base 10.
  if (contains(expression, (part) => isCall(part, 'log') && part.args.length === 1)) {
    return unreadable('The base of log is unclear. Write ln(x), log10(x) or log(x, base).')
  }
  const result = valueAt(expression)
  if (result instanceof NoValue)
    return unreadable(`The expression has no value: ${result.message}.`)
  if (!isReal(result)) return unreadable('The value is not a real number.')
  const value = toNumber(result.re)
  if (!Number.isFinite(value)) return unreadable('The value is too large for a number.')
  return { ok: true, value, exact: asFraction(result.re)?.toFraction() ?? toLatex(expression) }
}
