import { different, equal, undecided, type Comparison } from '../comparison'
import { tidy } from './tidy'
import type { Rules } from './value'

const YES = /^(?:yes|true|correct|是|是的|对|正确)$/i
const NO = /^(?:no|false|incorrect|否|不是|不对|错|错误)$/i

export const truthOf = (text: string): boolean | null =>
  YES.test(text) ? true : NO.test(text) ? false : null

/** The "No" of "No, the lines never meet", but not of "No solution" or "Yes, or no". */
export function leadingVerdict(text: string): string | null {
  const [, word, rest] = /^(\p{L}+)(?:$|[,.;:!]| -| \(| because\b)(.*)/u.exec(text) ?? []
  if (!word || truthOf(word) === null) return null
  const contrary = truthOf(word)
    ? /(?:^|[,.;:]|\bor) ?(?:no|false)(?:$|[,.;!])/i
    : /\b(?:yes|true)(?:$|[,.;!])/i
  return contrary.test(rest!.replace(/\bnot true/gi, '')) ? null : word
}

/** Spellings that differ by country or habit, and never in meaning. */
const variants = new Map(
  Object.entries({
    grey: 'gray',
    colour: 'color',
    centre: 'center',
    anticlockwise: 'counterclockwise',
    trapezium: 'trapezoid',
    increases: 'increasing',
    increase: 'increasing',
    decreases: 'decreasing',
    decrease: 'decreasing',
    upward: 'up',
    upwards: 'up',
    downward: 'down',
    downwards: 'down',
    solutions: 'solution',
    '&': 'and',
  }),
)

/** Words, numbers and signs, without case, articles, hyphens or punctuation. */
export function wordsOf(text: string): string[] {
  // Case counts in maths that the grammar could not read.
  const cased = /[\\^=]/.test(text) ? text : text.toLowerCase()
  const spaced = cased
    .replace(/^(?:the|an?) (?!and |or )(?=\p{L}{3})/u, '')
    .replace(/(?<=\d) to (?=\d)/g, '-')
    .replace(/\bnon[- ]/g, 'non')
    .replace(/(?<=\p{L}{2})-(?=\p{L})|(?<=\p{L})-(?=\p{L}{2})/gu, ' ')
    .replace(/([_^])\{(\w+)\}/g, '$1$2')
  const pieces = spaced.match(/\p{Script=Han}|[\p{L}\p{M}]+|\d*\.?\d+|[^\s"“”.,;?]/gu) ?? []
  return pieces.map((word) => variants.get(word) ?? word)
}

/** Spaces count only between numbers, so that `A B C` is `ABC` and `1 2` is not `12`. */
const keyOf = (text: string) =>
  wordsOf(text)
    .join(' ')
    .replace(/(?<!\d) | (?![\d.])/g, '')

export function nameOf(text: string, aliases: Rules['aliases'] = {}): string {
  const key = keyOf(text)
  const found = Object.entries(aliases).find(([, others]) =>
    others.some((other) => keyOf(tidy(other)) === key),
  )
  return found ? keyOf(tidy(found[0])) : key
}

export const looksLikeMaths = (text: string) => /[\\^=<>≤≥]/.test(text)

export function compareWords(a: string, b: string, { aliases }: Rules): Comparison {
  if (nameOf(a, aliases) === nameOf(b, aliases)) return equal('The words are the same.')
  if (truthOf(a) !== null && truthOf(a) === truthOf(b)) return equal('The verdicts are the same.')
  return looksLikeMaths(a) || looksLikeMaths(b)
    ? undecided('The texts differ, and their notation is not understood.')
    : different('The words differ.')
}
