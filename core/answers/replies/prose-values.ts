import { valueOf } from '../plain-answer'
import { withDigits } from '../values/number-words'
import { isMaths } from '../values/value'
import { withoutRejected } from './denials'
import { mentionsIn, VALUE, type Mention } from './mentions'

const endingIn = (words: string, tail = '') =>
  new RegExp(`(?:\\b(?:${words})|${tail || '(?!)'})$`, 'i')

/** The value is denied, bounded, part of a sum in words, or the number of a step or figure. */
const DISOWNED_BEFORE = endingIn(
  'not(?: be| equal(?: to)?)?|never|than|least|most|between|from|below|above|under|over|except|either|' +
    'almost|nearly|up to|exceeds?|unlike|' +
    'times|plus|minus|twice|(?:half|third|quarter|root|square|cube) of|step|figure|image|question',
  "n't(?: be)?|不是|[大小]于",
)
const DISOWNED_AFTER =
  /^(?:is (?:not|wrong|incorrect|too)|isn't|maybe|or (?:more|less|fewer)|(?:more|less|fewer) than (?:[b-z]$|twice|half)|below zero|plus|minus|over|dozens?|tens|hundreds|thousands|millions|factorial|times (?:the|its)|(?:ten|hundred|thousand|four|fif|six|seven|eigh|nin)ths?|thirds?|halves|quarters?)\b/
const PRESENTS = new RegExp(
  String.raw`(?:\b(?:is|are|was|were|be|equals?|equal to|gives?|gets?|needs?|pays?|paid|earn(?:s|ed)?|sav(?:es?|ed)|` +
    String.raw`measures|weighs|contains|costs?|spends?|spent|ha(?:s|ve|d)|total of|makes?|made|takes?|yields?|leaves|leaving|giving|making|yielding|left with|(?:simplifies|reduces|comes) to)|[:为是得]|等于)` +
    '(?: (?:about|approximately|around|roughly|exactly|only|just|also|then|therefore|thus|totally))*$',
  'i',
)
const COUNTS = /\bthere (?:are|is|were|was|will be|would be)(?: \w+ly| only| a total of)?$/i
/** In "there are 9 bars, and 2 of them are red", the whole only sets the scene. */
const SOME_OF = /^of (?:them|these|those) (?:is|are|was|were|ha(?:s|ve|d))\b/
const CIRCUMSTANCE = endingIn('in|on|for|of|at|since|during|after|before|and|to [a-z]+')
const ASIDE =
  /(?:, (?:as|with|which(?! equals| gives| is equal| simplifies)|where|while)| because| since| so that)\b.*$/
const CONDITION = / (?:when|if|at|for) (?!.*\btotal\b).{1,40}$/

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

/** Small counts are spelled out. Beside digits, only "there are three" is likely to be the result. */
function withCounts(clause: string): string {
  const counted = clause.replace(
    /(?<=\b[Tt]here (?:are|is|were|was) )(?:no(?= \w+s\b)|[a-z-]+\b(?! of))/,
    (word) => (word === 'no' ? '0' : withDigits(word)),
  )
  return VALUE.test(counted) || /\bone of\b/i.test(counted) ? counted : withDigits(counted)
}

const isOwned = ({ text, before, after }: Mention) =>
  !DISOWNED_BEFORE.test(before) &&
  !DISOWNED_AFTER.test(after) &&
  !/^\d+(?:st|nd|rd|th|-[a-z]+)$|^<im/.test(text)

const only = <T>(items: T[]) => (items.length === 1 ? items[0] : undefined)

function conclusionOf(clause: string): Conclusion | null {
  const counted = withCounts(clause)
  const mentions = mentionsIn(counted).filter(isOwned)
  if (mentions.length > 1 && mentions.some(({ after }) => /^or\b/.test(after))) return null
  const presented =
    mentions.findLast(({ after }) => SOME_OF.test(after)) ??
    mentions.findLast(({ before }) => COUNTS.test(before)) ??
    mentions.findLast(({ before, text }) => PRESENTS.test(before) || /[=≈]/.test(text)) ??
    only(mentions.filter(({ text }) => /^[$€£]|(?:dollars|cents)$/.test(text))) ??
    mentions.find(({ before }) => /^(?:(?:so|thus|therefore|hence),?)?$/i.test(before))
  const mentioned =
    only(mentions) ?? only(mentions.filter(({ before }) => !CIRCUMSTANCE.test(before)))
  const mention = presented ?? (counted === clause ? mentioned : undefined)
  return mention
    ? { text: readable(mention.text) ?? mention.text, isPresented: Boolean(presented) }
    : null
}

/** The value that a tidied sentence arrives at. Null when it has none, or several alike. */
export function concludedValue(sentence: string): Conclusion | null {
  const claim = withoutRejected(sentence).replace(
    /^(?:since|because|as|if|given|when|after|once)\b.*?,(?!\d)/i,
    '',
  )
  const main = VALUE.test(claim.replace(ASIDE, '')) ? claim.replace(ASIDE, '') : claim
  // The 2 of "it is 3 when x is 2" is a condition, but "it peaks at x = 2" has no other value.
  const stated = CONDITION.test(main) ? conclusionOf(main.replace(CONDITION, '')) : null
  return stated?.isPresented ? stated : conclusionOf(main)
}
