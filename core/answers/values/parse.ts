import { isEqual } from '../comparison'
import { limits } from '../limits'
import { call, isClosed, literal } from '../maths/expression'
import { parseChain } from '../maths/parse'
import { compareValues } from './compare'
import { parseMatrix } from './matrix'
import { parseCompound, parseMeasure } from './measure'
import { withDigits } from './number-words'
import { enclosed, splitOutside } from './split'
import { withSigns } from './spoken'
import { fromMeasure } from './statement'
import { bare } from './tidy'
import { parseTime } from './time'
import { parseUnit } from './units'
import { quantity, type List, type Value } from './value'

const SEPARATOR =
  /[,;] ?(?:(?:and|or) )?| (?:and(?! a half)|or) |(?<=[)\]]) ?(?:and|or) ?(?=[([])|(?<=[\d)}]) ?[或和] ?/g
const THOUSANDS = /(?<![\d.]|\d,)[1-9]\d{0,2}(?:(?:,\d{3})+(?!,?\d)|(?: \d{3})+(?![\d/]))/g
const HEDGE =
  /^(?:approximately|approx\.?|about|around|roughly|exactly|大?约为?|[=≈]) ?(?=[\d\\$(-])/i
const REAL_LINE = /^(?:\\mathbb ?\{?R\}?|all real numbers|all reals)$/i

const list = (items: Value[], brackets = '', joiner: List['joiner'] = ','): List => ({
  type: 'list',
  items,
  brackets,
  joiner,
})

/** Reads tidied text. What is not maths is words, so every text has a value. */
export function parseValue(source: string): Value {
  const text = bare(source).replace(HEDGE, '')
  if (/^\d+(?:\.\d+)?$/.test(text)) return quantity(literal(text))
  const compound = parseCompound(text)
  if (compound) return fromMeasure(compound)!
  const joined = withoutThousands(text)
  return parseMatrix(text, parseItem) ?? parseList(joined) ?? parseItem(joined)
}

/** `1,234` is one number, except as the only comma in brackets: `(1,234)` is a point. */
function withoutThousands(text: string): string {
  return text.replace(THOUSANDS, (digits, at: number) => {
    const isPair =
      /[([]-?$|^\\?\{$/.test(text.slice(0, at)) && /^[)\]}\\]/.test(text.slice(at + digits.length))
    return isPair && digits.includes(',') ? digits : digits.replace(/[, ]/g, '')
  })
}

function parseList(text: string, brackets = ''): Value | null {
  // Beside commas, semicolons part whole solutions: `p = 5, q = 2; p = 7, q = 3`.
  const groups = text.includes(';') && splitOutside(text, /;/g)
  const isNested =
    groups && groups.parts.length > 1 && groups.parts.every((part) => part.includes(','))
  const { parts, separators } = isNested ? groups : splitOutside(text, SEPARATOR)
  if (parts.length === 1 && !brackets && !/[±∓]/.test(text)) return null
  if (parts.length > limits.listItems || parts.includes('')) return null
  const items = parts
    .flatMap(withBothSigns)
    .map((part) => (isNested && parseList(part, '()')) || parseItem(part))
  if (items.length === 1 && !brackets) return items[0]!
  const has = (pattern: RegExp) => separators.some((separator) => pattern.test(separator))
  if ((has(/or|或/) && has(/and|和/)) || isSentence(items, parts, separators)) return null
  const joiner = has(/or|或/) || items.length > parts.length ? 'or' : has(/and|和/) ? 'and' : ','
  // "4/16 or 1/4" gives one answer twice.
  const restates = (item: Value) => isEqual(compareValues(items[0]!, item, {}))
  if (joiner === 'or' && !brackets && items.length <= 3 && items.slice(1).every(restates))
    return items[0]!
  return list(items, brackets, brackets ? ',' : joiner)
}

/** Commas and conjunctions also join clauses, which must stay as they were written. */
function isSentence(items: Value[], parts: string[], separators: string[]): boolean {
  const phrases = items.flatMap((item) => (item.type === 'words' ? [item.text] : []))
  if (phrases.length === 0) return false
  return (
    items.length > parts.length ||
    separators.slice(0, -1).some((separator) => /[a-z]/.test(separator)) ||
    phrases.some(
      (text) => /\b(?:is|are|was|were|but|and|or)\b/.test(text) || text.split(' ').length > 6,
    )
  )
}

/** Each ± is a free choice, unless a ∓ ties the signs together. */
function withBothSigns(text: string): string[] {
  if (!/[±∓]/.test(text) || text.startsWith('\\{')) return [text]
  const signs = text.includes('∓') ? /[±∓]/g : /±/
  const choose = (plus: string) => text.replace(signs, (sign) => (sign === plus ? '+' : '-'))
  return [choose('±'), choose('∓')].flatMap(withBothSigns)
}

function parseItem(text: string): Value {
  return (
    parseSet(text) ??
    parseBrackets(text) ??
    parseNamed(text) ??
    parseScalar(text) ?? { type: 'words', text }
  )
}

function parseSet(text: string): Value | null {
  if (/^(?:∅|\\?\{\\?\}|(?:the )?empty set)$/i.test(text)) return list([], '{}')
  if (REAL_LINE.test(text)) {
    const infinity = call('infinity')
    return list([quantity(call('negate', infinity)), quantity(infinity)], '()')
  }
  const condition = /^\\?\{([a-z])(?: ?∈ ?\\mathbb\{R\})? ?[|:](.*\1.*?)\\?\}$/.exec(text)?.[2]
  if (condition && /[<>≤≥≠]/.test(condition)) return parseValue(condition.trim())
  const [, variable, set = text] = /^([A-Za-z]|\\[a-z]+) ?∈ ?(.+)$/.exec(text) ?? []
  const { parts } = splitOutside(set, /∪|(?<=[)\]]) ?U ?(?=[([])/g)
  if (!variable && parts.length === 1) return null
  if (parts.some((part) => !part || part.includes('∈'))) return null
  return { type: 'union', variable, parts: parts.map(parseItem) }
}

function parseBrackets(text: string): Value | null {
  // A point may carry its name: `P(1, 2)`.
  const found = enclosed(text.replace(/^[A-Z]'?(?=\(.*,)/, ''))
  if (!found?.inner) return null
  const { brackets, inner } = found
  if (!['()', '[]', '[)', '(]', '{}'].includes(brackets)) return null
  if (splitOutside(inner, /[,;]/g).parts.length > 1 || text.startsWith('\\{')) {
    return parseList(inner, brackets)
  }
  return /^(?:\(\)|\[\]|\{\})$/.test(brackets) ? parseValue(inner) : null
}

/** What the grammar cannot take whole: `P = (1, 2)`, `(p, q) = (3, 2)` and `Area = 12`. */
function parseNamed(text: string): Value | null {
  const [, left, right] = /^([^=<>≤≥]+?) ?= ?([^=]+)$/.exec(text) ?? []
  if (!left || !right) return null
  if (
    /^P ?\([^()]+\)$/.test(left) ||
    (/^\p{L}*\p{Ll}{3}[\p{L} ]*$/u.test(left) && !parseChain(left))
  ) {
    const name = `\\text{${left.startsWith('P(') ? left : left.toLowerCase()}}`
    return { type: 'assignment', target: [{ type: 'name', name }], value: parseItem(right) }
  }
  const value = parseMatrix(right, parseItem) ?? parseBrackets(right)
  if (value?.type !== 'list' && value?.type !== 'matrix') return null
  const names = (enclosed(left)?.inner ?? left).split(',').map((name) => parseChain(name)?.sides[0])
  return names.every((name) => name?.type === 'name')
    ? { type: 'assignment', target: names, value }
    : null
}

function parseScalar(source: string): Value | null {
  const time = parseTime(source)
  if (time && /[a-z]/i.test(source)) return time
  const text = withSigns(withDigits(source))
  // Letters alone are a word or a label. `compareValues` reads `ab` as a product when it must.
  if (/^\p{L}{2,}$|^[A-Z](?: [A-Z])+$/u.test(text) && !/^(?:pi|inf|infinity)$/i.test(text))
    return null
  const restated = parseRestated(source)
  if (restated) return restated
  const measure = parseMeasure(text)
  const value = measure && fromMeasure(measure)
  return value?.type === 'ratio' && time ? { ...value, time } : value
}

/** `1/4 (or 25%)` and `√2 (about 1.41)`. */
function parseRestated(text: string): Value | null {
  const [, first, second] =
    /^([^()]+) \((?:or |i\.e\.,? |≈ ?|about |approximately )?([^()]+)\)$/.exec(text) ?? []
  // `2 (2)` and `x (x)` are products.
  if (!first || !second || first === second) return null
  // The brackets of `5 (cm)` hold a unit.
  if (/^[a-z]{2}/.test(second) && parseUnit(second)?.isNoun === false)
    return parseScalar(`${first} ${second}`)
  const [value, other] = [parseScalar(first), parseScalar(second)]
  if (value?.type !== 'quantity' || other?.type !== 'quantity' || !isClosed(value.amount))
    return null
  return isEqual(compareValues(value, other, { rounded: new Set([other.amount]) })) ? value : null
}
