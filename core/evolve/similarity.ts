import { fingerprint } from '@/core/fingerprint'
import { CHINESE_FILLER, DATES, DIRECTED, FILLER, IDEAS, NUMBER_WORDS } from './wording'

const CHINESE_IDEAS = [...IDEAS.keys()].filter((word) => /\p{Script=Han}/u.test(word)).join('|')

/** Chinese has no spaces, so each of its other characters counts as a word. */
const TOKEN = new RegExp(
  String.raw`${CHINESE_IDEAS}|\p{Script=Han}|\d+(?:\.\d+)?|(?:(?!\p{Script=Han})[\p{L}\p{M}])+|[-+*/^<>≤≥∪∩%.?!:]`,
  'gu',
)

/** A last sentence on the form of the answer, which makes no new question. */
const FORMAT_REQUEST =
  /(?<=[.?] )(?:round|(?:give|express|write) (?:it|your answer|the answer)|answer (?:with|as|in|to|yes))\b.{0,80}$/i

const JOURNEY = /\bfrom \S+(?: \S+)? to\b|\b(?:through|via)\b/i

const plain = (text: string) =>
  text
    .normalize('NFKC')
    .replace(/\s+/g, ' ')
    .replace(FORMAT_REQUEST, '')
    .replace(/<image ?_?\d*>|\^\{?\\circ\}?|\\(?:text|mathrm|left|right|overline)\b/g, ' ')
    .replace(/∠/g, ' angle ')
    .replace(/△/g, ' triangle ')
    .replace(/−/g, '-')
    .replace(/(?<=\p{L}{2})-(?=\p{L})|(?<=\p{L})-(?=\p{L}{2})|['’]s\b|\bin total\b/giu, ' ')
    .replace(/n['’]t\b/gi, ' not')
    .replace(/\bat (least|most)\b/gi, 'at$1')
    .replace(/(?<=\d),(?=\d{3})/g, '')
    .replace(CHINESE_FILLER, ' ')

const stem = (word: string) => word.replace(/(?<=.{3})(?:ing|ed|es|(?<!s)s|e)$/, '')

interface Reading {
  /** Labels of points, series and dates, in order. */
  names: string[]
  numbers: string[]
  /** Such as "largest" or "sum". */
  ideas: string[]
  words: string[]
}

function read(text: string): Reading {
  const reading: Reading = { names: [], numbers: [], ideas: [], words: [] }
  const tokens = plain(text).match(TOKEN) ?? []
  const isShouted = !/\p{Ll}/u.test(text) && !/\p{Script=Han}/u.test(text)
  for (const [index, token] of tokens.entries()) {
    if (/^[.?!:]$/.test(token)) continue
    const word = token.toLowerCase()
    const opens = index === 0 || /^[.?!:]$/.test(tokens[index - 1]!)
    const capital = token !== word && !isShouted
    const isLabel = capital && (!opens || /^\p{Lu}{2,}$/u.test(token))
    const date = DATES.get(word)
    if (date && (token !== word || (word === date && word !== 'may'))) reading.names.push(date)
    else if (/^\d/.test(word)) reading.numbers.push(String(Number(word)))
    else if (NUMBER_WORDS.has(word)) reading.numbers.push(NUMBER_WORDS.get(word)!)
    else if (isLabel && (token.length <= 3 || !(IDEAS.has(word) || FILLER.has(word))))
      reading.names.push(word)
    else if (IDEAS.has(word)) reading.ideas.push(IDEAS.get(word)!)
    else if (FILLER.has(word)) continue
    else if (/^[a-zα-ω]$/.test(word)) reading.names.push(word)
    else reading.words.push(stem(word))
  }
  return reading
}

/**
 * A question's content words, each stamped with all that pins down what it asks: its names,
 * numbers and ideas. Questions that differ in one of those share no shingle, however long they are.
 */
export function shinglesOf(text: string): Set<string> {
  const { names, numbers, ideas, words } = read(text)
  const isDirected = ideas.some((idea) => DIRECTED.includes(idea)) || JOURNEY.test(text)
  const arranged = (items: string[]) => [...new Set(isDirected ? items : items.toSorted())]
  const pins = [...arranged(names), ...arranged(numbers), ...new Set(ideas.toSorted())]
  const stamp = fingerprint(pins.join(' ')).toString(36)
  // The empty word gives a question of nothing but filler a shingle to match by.
  return new Set(['', ...pins, ...words].map((word) => `${stamp} ${word}`))
}

/** The Jaccard index of two questions' shingles, from 0 to 1. */
export function similarity(a: string, b: string): number {
  const [ours, theirs] = [shinglesOf(a), shinglesOf(b)]
  const shared = [...ours].filter((shingle) => theirs.has(shingle)).length
  return shared / (ours.size + theirs.size - shared)
}
