import { limits } from '../limits'
import type { Span } from './boxes'
import { sentencesOf, withFormulasInline } from './sentences'

const MARKERS = [
  String.raw`\banswer(?: to (?:the|this|your) (?:question|problem))?(?: (?:is|would be|should be|must be|will be)\b|\*{0,2} ?[:：=]|\*{0,2}(?=\n| ?\$| ?\\[([]))`,
  String.raw`\b(?:correct|right|best) (?:option|choice)(?: letter)?(?: is\b|:)`,
  String.raw`【答案】|答案(?:应该)?(?:[是为选]|(?=[:：]))|故选|应选|所以选|因此选`,
  String.raw`\bans ?[:：]|answer" ?:`,
  String.raw`^#### (?=[-$]?\d[\d,./]*\.?$)`,
]
const MARKER = new RegExp(MARKERS.join('|'), 'gim')
/** A supposition, a verdict on an earlier answer, or an instruction states nothing. */
const SUPPOSES = /\b(?:if|whether|suppose|assume|check that|verify that)(?: \w+){0,3} $/i
const SAYS_NOTHING =
  /^(?:(?:indeed |therefore )?(?:correct|right|consistent|reasonable|valid|verified|as follows)\b|in the |<\w+>$|\$?\\boxed\{\}|\$?[A-Z]{4,}_?[A-Z]*\$?$(?<=ANSWER\$?|LETTER\$?))/
const MOST_STATEMENTS = 8

/** What follows each of the last few "the answer is", to the end of its sentence. */
export function statementsIn(text: string): Span[] {
  return [...text.matchAll(MARKER)]
    .slice(-MOST_STATEMENTS)
    .flatMap(({ 0: marker, index: start }) => {
      if (SUPPOSES.test(text.slice(Math.max(0, start - 40), start))) return []
      const from = start + marker.length
      const rest = text.slice(from, from + limits.answerLength)
      // Bold may close after the marker, or open before the answer.
      const lead =
        /^(?:\*\*(?=[\s:]))?[:：]?(?:\*\*(?=\s))?\s*(?:therefore |thus |simply |indeed )?/.exec(
          rest,
        )![0]
      const field = marker.includes('"') ? /^ ?(?:"([^"]*)"|([^,}\n]*))/.exec(rest) : null
      const [whole] = field
        ? [(field[1] ?? field[2]!).replaceAll('\\\\', '\\')]
        : sentencesOf(withFormulasInline(rest.slice(lead.length)))
      // The stop of "A. The answer is B" ends a sentence, where that of "A. 12 cm" does not.
      const sentence =
        whole && /^[A-Z]\. /.test(whole) && whole.search(MARKER) > 0 ? whole[0] : whole
      if (!sentence || SAYS_NOTHING.test(sentence)) return []
      const isUnpaired = sentence.split('**').length === 2
      const stated = isUnpaired ? sentence.replace(/^\*\*|\*\*$/, '') : sentence
      return [{ text: stated, start, end: from + lead.length + sentence.length }]
    })
}
