import { realValue } from '../maths/compute'
import { digitsOf, fromFraction, isCall, contains, type Expression } from '../maths/expression'
import { toLatex } from '../maths/print'
import { isExact } from '../maths/real'
import { printTime } from './time'
import type { Unit } from './units'
import type { List, Quantity, Value } from './value'

const relators = {
  '=': '=',
  '≈': '\\approx',
  '≠': '\\ne',
  '<': '<',
  '≤': '\\le',
  '>': '>',
  '≥': '\\ge',
  ':': ':',
}
const SHORT = 10n ** 15n

/** Works out a short rational, so that `4/16` and `\frac14` have one form. Decimals keep their digits. */
function reduced(amount: Expression): Expression {
  if (digitsOf(amount) !== null) return amount
  const value = realValue(amount)
  if (!value || !isExact(value) || value.n >= SHORT || value.d >= SHORT) return amount
  const hasDecimal = contains(amount, (part) => digitsOf(part)?.includes('.') ?? false)
  return hasDecimal && value.d !== 1n ? amount : fromFraction(value)
}

const isSum = (amount: Expression) => isCall(amount, 'add') || isCall(amount, 'subtract')

function withUnit(amount: string, unit: Unit | undefined, inLatex: boolean): string {
  if (!unit) return amount
  const { text } = unit
  if (!inLatex) {
    const plain = text.replace(/\^\{?([23])\}?/g, (_, power) => (power === '2' ? '²' : '³'))
    return /^[°%]/.test(text) ? amount + plain : `${amount} ${plain}`
  }
  if (text === '%') return `${amount}\\%`
  const upright = text
    .replace(/(?<![\\A-Za-z])\p{L}[\p{L} .]*/gu, '\\text{$&}')
    .replace('°', '^\\circ')
  return text.startsWith('°') ? amount + upright : `${amount}\\,${upright}`
}

function printQuantity(value: Quantity, inLatex: boolean): string {
  if (value.unitIsDoubtful && value.algebra) return toLatex(value.algebra)
  const amount = reduced(value.amount)
  const latex = toLatex(amount)
  const text = inLatex ? latex : latex.replace(/^(-?)\\frac\{(\d+)\}\{(\d+)\}$/, '$1$2/$3')
  return withUnit(value.unit && isSum(amount) ? `(${text})` : text, value.unit, inLatex)
}

function printList({ items, brackets, joiner }: List, inLatex: boolean): string {
  const parts = items.map((item) => print(item, inLatex))
  if (brackets === '{}') return parts.length > 0 ? `\\{${parts.join(', ')}\\}` : '\\emptyset'
  if (brackets) return brackets[0] + parts.join(', ') + brackets[1]
  if (joiner === ',') return parts.join(', ')
  const word = inLatex ? ` \\text{ ${joiner} } ` : ` ${joiner} `
  return parts.slice(0, -1).join(', ') + word + parts.at(-1)
}

function print(value: Value, inLatex: boolean): string {
  const inner = (part: Value) => print(part, inLatex)
  switch (value.type) {
    case 'words':
      return value.text
    case 'quantity':
      return printQuantity(value, inLatex)
    case 'time':
      return printTime(value) + (value.half ? '' : " o'clock")
    case 'ratio':
      return value.time ? printTime(value.time) : value.terms.map(toLatex).join(':')
    case 'list':
      return printList(value, inLatex)
    case 'assignment': {
      const names = value.target
        .map(toLatex)
        .join(', ')
        .replace(/^\\text\{(.*)\}$/, inLatex ? '$&' : '$1')
      return `${value.target.length > 1 ? `(${names})` : names} = ${inner(value.value)}`
    }
    case 'relation': {
      const sides = value.sides.map(toLatex)
      const chain = sides.reduce(
        (text, side, i) => `${text} ${relators[value.relators[i - 1]!]} ${side}`,
      )
      return withUnit(chain, value.unit, inLatex)
    }
    case 'union':
      return (
        (value.variable ? `${value.variable} \\in ` : '') + value.parts.map(inner).join(' \\cup ')
      )
    case 'matrix': {
      const rows = value.rows.map((row) => row.map(inner).join(' & '))
      return `\\begin{pmatrix} ${rows.join(' \\\\ ')} \\end{pmatrix}`
    }
  }
}

/** Plain text where that says it all, and LaTeX throughout where any part needs it. */
export function printValue(value: Value): string {
  const plain = print(value, false)
  return /[\\{]/.test(plain) ? print(value, true) : plain
}
