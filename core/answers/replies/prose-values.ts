import { valueOf } from '../plain-answer'
import { isNumberWord, withDigits } from '../values/number-words'
import { bare } from '../values/tidy'
import { parseUnit } from '../values/units'
import { isMaths } from '../values/value'

/** A value in a sentence, and the words on either side of it. */
interface Mention {
  text: string
  before: string
  after: string
}

const WORD = /^\(?(?:[A-Za-z][a-z'-]+|a|I)[,.;:)]*$|^\p{Script=Han}+[,.;:]?$/u
const VALUE = /\d|\\(?:pi|sqrt|frac|infty)/
/** The value is denied, bounded or merely supposed. */
const DISOWNS =
  /(?:\bnot(?: be| equal(?: to)?)?|n't(?: be)?|\bnever|\bthan|\bleast|\bmost|\bbetween|\bfrom|\bbelow|\babove|\bunder|\bover|\bexcept|\beither|不是|[大小]于)$/i
const PRESENTS =
  /(?:\b(?:is|are|was|were|be|equals?|equal to|gives?|gets?|needs?|pays?|paid|earn(?:s|ed)?|sav(?:es?|ed)|measures|weighs|contains|costs?|spends?|spent|ha(?:s|ve|d)|total of|makes?|made|takes?|yields?|leaves|left with)|[:为是得]|等于)(?: (?:about|approximately|around|roughly|exactly|only|just|also|then|therefore|thus|totally))*$/i
const COUNTS = /\bthere (?:are|is|were|was|will be|would be)(?: \w+ly| only| a total of)?$/i
const ASIDE = /(?:, (?:as|with|which|where|while)| because| since| so that)\b.*$/
const MOST_MENTIONS = 12

const isProse = (token: string) =>
  WORD.test(token) && !/^(?:pi|sqrt|sin|cos|tan|ln|log)\b/.test(token)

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

function mentionsIn(sentence: string): Mention[] {
  const tokens = sentence
    .replace(/\p{Script=Han}+/gu, ' $& ')
    .split(' ')
    .filter(Boolean)
  const mentions: Mention[] = []
  for (let start = 0, end: number; start < tokens.length; start = Math.max(end, start + 1)) {
    end = start
    // "3 or 4" and "2 hours and 5 minutes" are each one mention.
    do {
      if (end > start) end++
      while (end < tokens.length && !isProse(tokens[end]!)) end++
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

/** The mention itself or, where its working cannot be read, the result of that working. */
function readable(text: string): string | null {
  const result = text.slice(text.lastIndexOf('=') + 1).trim()
  const value = valueOf(text)
  const isWorking =
    value?.type === 'relation' &&
    (value.relators.length > 1 || !/[a-z]/.test(text)) &&
    value.relators.every((sign) => sign === '=')
  if (value && isMaths(value) && !isWorking) return text
  const last = result !== text && valueOf(result)
  return last && isMaths(last) ? result : null
}

export interface Conclusion {
  text: string
  /** The sentence presents the value as a result, and does not merely hold it. */
  isPresented: boolean
}

/** The value that a tidied sentence arrives at. Null when it has none, or several alike. */
export function concludedValue(sentence: string): Conclusion | null {
  const claim = sentence.replace(/^(?:since|because|as|if|given)\b[^,]*,/i, '')
  const clause = VALUE.test(claim.replace(ASIDE, '')) ? claim.replace(ASIDE, '') : claim
  const spelled = !VALUE.test(clause) && clause.toLowerCase().split(/\W+/).some(isNumberWord)
  const mentions = mentionsIn(spelled ? withDigits(clause) : clause).filter(
    ({ text, before, after }) =>
      !DISOWNS.test(before) &&
      !/^(?:is not|isn't|or (?:more|less|fewer))/.test(after) &&
      !/^\d+(?:st|nd|rd|th|-[a-z]+)$/.test(text),
  )
  const money = mentions.filter(({ text }) => /^[$€£]|(?:dollars|cents)$/.test(text))
  const presented =
    mentions.findLast(({ before }) => COUNTS.test(before)) ??
    mentions.findLast(({ before, text }) => PRESENTS.test(before) || /[=≈]/.test(text)) ??
    (money.length === 1
      ? money[0]
      : mentions.find(({ before }) => /^(?:(?:so|thus|therefore|hence),?)?$/i.test(before)))
  const mention = presented ?? (mentions.length === 1 && !spelled ? mentions[0] : undefined)
  if (!mention) return null
  return { text: readable(mention.text) ?? mention.text, isPresented: Boolean(presented) }
}
