import { sentencesOf } from './sentences'

/** What a reply says straight after an answer, without marking a new one. */
export type Afterthought =
  { type: 'alternative' | 'correction'; text: string } | { type: 'withdrawal' }

const CLOSE = String.raw`^[\s$*\\)\],.。(]{0,10}`
const ALTERNATIVE = new RegExp(
  String.raw`${CLOSE}(?:(?:or|alternatively)\b,?(?: maybe| perhaps| possibly)?|或者?) ?([^\n]{1,40}?)\)?(?:\.(?!\d)|$|\n)`,
  'i',
)
const RESTATES = String.raw`\b(?:[Ii]t|[Tt]hat)(?:'s| is| should be| must be) (?=[-$\\\d]|\(?[A-Z]\b)`
const REPLACEMENT = new RegExp(RESTATES, 'g')
const CORRECTION = new RegExp(
  String.raw`\b(?:[Ww]ait|[Aa]ctually|[Cc]orrection|[Ss]orry)[,.:!]?\s(?:no, )?${RESTATES}`,
  'g',
)
/** "Alternatively, count the rows" offers a method, and no other answer. */
const IS_CANDIDATE = /\d|\b[A-H]\b|^\S+(?: \S+)?$/
const WITHDRAWAL = new RegExp(
  String.raw`${CLOSE}(?:(?:but|no|wait|hmm|oops|sorry|actually)[,.!]? ){0,3}` +
    String.raw`(?:(?:(?:that|this|which)(?: is|'s)|is) (?:wrong|incorrect|not (?:right|correct))|I made an? (?:mistake|error))\b`,
  'i',
)

export function afterthoughtIn(after: string): Afterthought | null {
  const isWithdrawn = WITHDRAWAL.test(after)
  const corrected = [...after.matchAll(isWithdrawn ? REPLACEMENT : CORRECTION)].at(-1)
  const text = corrected && sentencesOf(after.slice(corrected.index + corrected[0].length))[0]
  if (text) return { type: 'correction', text }
  if (isWithdrawn) return { type: 'withdrawal' }
  const alternative = ALTERNATIVE.exec(after)?.[1]
  return alternative && IS_CANDIDATE.test(alternative)
    ? { type: 'alternative', text: alternative }
    : null
}
