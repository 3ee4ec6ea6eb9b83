import { withSigns } from '../values/spoken'
import { bare } from '../values/tidy'
import { parseUnit } from '../values/units'

/** A value in a sentence, and the words on either side of it. */
export interface Mention {
  text: string
  before: string
  after: string
}

const WORD = /^\(?[A-Za-z][a-z'-]+[,.;:)]*$|^\p{Script=Han}+[,.;:]?$/u
const OPERATOR = /^[-+*/=<>≤≥≈\\]/
export const VALUE = /\d|\\(?:pi|sqrt|frac|infty)/
const MOST_MENTIONS = 12

function isProse(tokens: string[], at: number): boolean {
  const token = tokens[at]!
  if (/^[aAI]$/.test(token))
    return !OPERATOR.test(tokens[at + 1] ?? '') && !/[-+*/=<>]$/.test(tokens[at - 1] ?? '')
  return WORD.test(token) && !/^(?:pi|sqrt|sin|cos|tan|ln|log)\b/.test(token)
}

/** Units and scales that follow a number belong to it. */
function unitLength(tokens: string[]): number {
  for (let length = Math.min(4, tokens.length); length > 0; length--) {
    const words = bare(tokens.slice(0, length).join(' '))
    if (/^(?:hundred|thousand|[mb]illion|trillion|[ap]\.?m\.?|o'clock|[万亿].*)$/.test(words))
      return length
    // "in" is a preposition unless the clause ends there.
    if (/\bin$/.test(words) && length < tokens.length) continue
    if (parseUnit(words)?.isNoun === false) return length
  }
  return 0
}

export function mentionsIn(sentence: string): Mention[] {
  const tokens = withSigns(sentence)
    .replace(/\p{Script=Han}+/gu, ' $& ')
    .split(' ')
    .filter(Boolean)
  const mentions: Mention[] = []
  for (let start = 0, end: number; start < tokens.length; start = Math.max(end, start + 1)) {
    end = start
    // "3 or 4" and "2 hours and 5 minutes" are each one mention.
    do {
      if (end > start) end++
      while (end < tokens.length && !isProse(tokens, end)) end++
      if (end > start && !/[,;:]$/.test(tokens[end - 1]!))
        end += unitLength(tokens.slice(end, end + 5))
    } while (
      end > start &&
      /^(?:or|and|to|[或和])$/.test(tokens[end] ?? '') &&
      VALUE.test(tokens[end + 1] ?? '')
    )
    const text = bare(tokens.slice(start, end).join(' '))
    if (VALUE.test(text))
      mentions.push({
        text,
        before: tokens.slice(Math.max(0, start - 6), start).join(' '),
        after: tokens.slice(end, end + 3).join(' '),
      })
  }
  return mentions.slice(-MOST_MENTIONS)
}
