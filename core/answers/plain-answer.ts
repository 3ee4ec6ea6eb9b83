import { limits } from './limits'
import { functionNames } from './maths/tokens'
import { parseValue } from './values/parse'
import { nestingOf } from './values/split'
import { bare, tidy } from './values/tidy'
import type { Value } from './values/value'

export interface Unreadable {
  ok: false
  reason: string
}
export const unreadable = (reason: string): Unreadable => ({ ok: false, reason })

const REFUSAL = new RegExp(
  "^(?:(?:i am|i'm) (?:sorry|afraid|unable|not (?:able|sure))|sorry\\b|unfortunately|as an ai\\b|" +
    "i (?:apologi[sz]e|cannot|can ?not|can't|could ?n[o']t|do ?n[o']t|won't|will not|need more)|" +
    'unable to (?!be)|n/a$|null$|抱歉|对不起|我无法|我不能|我不知道)',
  'i',
)
export const isRefusal = (tidied: string) => REFUSAL.test(tidied)

const COSTLY = new RegExp(
  `${functionNames.join('|')}|sqrt|cbrt|!|(?:\\^|\\*\\*)(?! ?\\{?-?\\d+(?![./\\d]))`,
  'g',
)
const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0

/** An answer's text, tidied, when it is within every limit. */
export function tidyAnswer(source: string): { ok: true; text: string } | Unreadable {
  if (source.trim().length > limits.answerLength) {
    return unreadable(`The answer is longer than ${limits.answerLength} characters.`)
  }
  const text = bare(tidy(source))
  if (!/[\p{L}\p{N}\p{So}∅<>=≤≥≠↑↓←→]|^[-+*/]$|\\\{/u.test(text))
    return unreadable('The answer is empty.')
  if (text.length > limits.nesting && nestingOf(text) > limits.nesting) {
    return unreadable(`The answer nests brackets more than ${limits.nesting} deep.`)
  }
  const signs = count(text, /[±∓]/g)
  if (
    signs > limits.plusMinus ||
    count(text, COSTLY) * 2 ** Math.min(signs, 2) > limits.functions
  ) {
    return unreadable('The answer has too many functions, powers or ± signs.')
  }
  return { ok: true, text }
}

export function valueOf(source: string): Value | null {
  const tidied = tidyAnswer(source)
  return tidied.ok ? parseValue(tidied.text) : null
}
