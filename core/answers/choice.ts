import { isEqual } from './comparison'
import { limits } from './limits'
import { unreadable, valueOf, type Unreadable } from './plain-answer'
import { compareValues } from './values/compare'
import { printValue } from './values/print'
import { bare, tidy } from './values/tidy'
import type { Rules, Value } from './values/value'
import { leadingVerdict, wordsOf } from './values/words'

export type Chosen = { ok: true; index: number } | Unreadable

export const letterOf = (index: number) => String.fromCharCode(65 + index)
const indexOf = (letter: string) => letter.toUpperCase().charCodeAt(0) - 65

const ONLY_LETTER = /^(?:(?:option|choice|letter|选项|选) ?)?[([{]{0,2}([a-z])[)\]}]{0,2}$/i
const LEADING_LETTER =
  /^(?:(?:[Oo]ption|[Cc]hoice|选项) ?\(?([A-Z])\b\)?|[([]([A-Za-z])[)\]]|([A-Z])(?:[).:,]| -(?= )|(?= \(| is | because | since )))[.:,]? ?(.*)$/
const ANOTHER_LETTER =
  /(?:^|[,/&] ?|\b(?:and|or|maybe|possibly|also) |[或和])(?:option )?([A-Z])(?=$|[,.;/)]| and | or )|(?<![\w}])\(([A-Z])\)|(?:^| )([A-Z])[).:] |\b(?:[Oo]ption|[Cc]hoice) ([A-Z])\b/g
const DISCUSSES =
  /^(?:is|would be) (?!(?:the )?(?:only |most )?(?:correct|right|best|answer|true|one))|^(?:isn't|does ?n[o']t|can ?not|can't|fails|seems|might|could|may)\b/
const NAMED_FIGURE =
  /^(?!(?:not|no|never|except|unlike|without|but|or|and|than)\b)(?:the )?\p{L}{3,} \(?([A-Z]|\d+)\)?$/iu

interface Options {
  texts: string[]
  values?: (Value | null)[]
}

/** One reply is held against its options several times, and most replies never need their values. */
const prepared = new WeakMap<readonly string[], Options>()

function optionsOf(choices: readonly string[]): Options {
  const options = prepared.get(choices) ?? {
    texts: choices.map((option) => bare(tidy(option.slice(0, limits.answerLength)))),
  }
  prepared.set(choices, options)
  return options
}

export const optionTexts = (choices: readonly string[]) => optionsOf(choices).texts
const optionValues = (choices: readonly string[]) =>
  (optionsOf(choices).values ??= choices.map(valueOf))

/** Two options with the same text are one option. Placeholders for pictures are not text. */
export function isSameOption(choices: readonly string[], a: number, b: number): boolean {
  if (a === b) return true
  const { [a]: text = '', [b]: other } = optionTexts(choices)
  return text === other && /[\p{L}\p{N}]/u.test(text) && !/image|img|figure|picture|图/i.test(text)
}

const several = unreadable('The answer names several options.')
export const contradicts = unreadable('The letter and the text name different options.')
const none = unreadable('The answer is none of the options.')

/** Finds the option that tidied text names, by its letter, its text or both. */
export function choose(text: string, choices: readonly string[]): Chosen {
  const letter = ONLY_LETTER.exec(text)?.[1]
  const isOption = letter !== undefined && indexOf(letter) < choices.length
  // Where options are themselves letters, a capital is the label and a small letter the text.
  if (isOption && !/^[a-z]$/.test(text)) return { ok: true, index: indexOf(letter) }
  const [, named, bracketed, marked, rest] = LEADING_LETTER.exec(text) ?? []
  const leading = named ?? bracketed ?? marked
  if (leading && rest === optionTexts(choices)[indexOf(leading)])
    return { ok: true, index: indexOf(leading) }
  const found = byText(letter ?? text, choices)
  if (found !== none) return found
  if (isOption) return { ok: true, index: indexOf(letter) }
  if (leading) return byLetterAndText(indexOf(leading), rest!, choices)
  const spaced = /^[A-Z] /.test(text) && matching(text.slice(2), choices).includes(indexOf(text))
  if (spaced) return { ok: true, index: indexOf(text) }
  const label = leadingVerdict(text) ?? NAMED_FIGURE.exec(text)?.[1]
  return label ? byText(label, choices) : none
}

function byLetterAndText(index: number, rest: string, choices: readonly string[]): Chosen {
  if (index >= choices.length) return none
  const claim = rest.split(/\b(?:because|since|as|while|whereas)\b/)[0]!
  // "Option A is too small" discusses an option without choosing it.
  if (DISCUSSES.test(claim) && !matching(claim, choices).includes(index)) return none
  const described = matching(claim.replace(/^\(([^()]*)\)$/, '$1'), choices)
  if (described.includes(index)) return { ok: true, index }
  const others = [...claim.matchAll(ANOTHER_LETTER)].map((match) =>
    indexOf(match.slice(1).find(Boolean)!),
  )
  if (others.some((other) => other !== index && other < choices.length)) return several
  if (described.length > 0) return contradicts
  const alternative = /\b(?:or|maybe|perhaps|possibly) ([^()]+)\)?$/i.exec(claim)?.[1]
  if (alternative && matching(alternative, choices).some((other) => other !== index))
    return contradicts
  return { ok: true, index }
}

function byText(text: string, choices: readonly string[]): Chosen {
  const [index, ...others] = matching(text, choices)
  if (index === undefined) return none
  return others.every((other) => isSameOption(choices, index, other))
    ? { ok: true, index }
    : several
}

const where = <T>(items: readonly T[], test: (item: T) => boolean) =>
  items.flatMap((item, i) => (test(item) ? [i] : []))

/** The strictest test that finds an option wins, for `2/4` and `1/2` may both be offered. */
function matching(text: string, choices: readonly string[]): number[] {
  const texts = optionTexts(choices)
  const squeezed = text.replaceAll(' ', '')
  const verbatim = where(
    texts,
    (option) => option.replaceAll(' ', '').replace(/^\(?(\w)\)$/, '$1') === squeezed,
  )
  const answer = verbatim.length === 0 && valueOf(text)
  if (!answer) return verbatim
  const options = optionValues(choices)
  const equals = where(
    options,
    (option) => !!option && isEqual(compareValues(answer, option, rulesFor(option))),
  )
  if (equals.length === 0) return abbreviating(text, texts)
  const alike = equals.filter(
    (i) => equals.length > 1 && printValue(options[i]!) === printValue(answer),
  )
  return alike.length > 0 ? alike : equals
}

const rulesFor = (option: Value): Rules => ({
  lettersAreUnits: true,
  ordered: option.type === 'list' && !option.brackets && option.joiner === ',' ? true : undefined,
})

/** `3` names "Shape 3" when the word left out is one that the other options share. */
function abbreviating(text: string, texts: string[]): number[] {
  const given = wordsOf(text)
  const options = texts.map(wordsOf)
  const isShared = (word: string) =>
    /^\p{L}{3,}$/u.test(word) &&
    options.filter((words) => words.includes(word)).length > Math.max(1, options.length / 2)
  return where(
    options,
    (words) => words.filter((word) => !isShared(word)).join(' ') === given.join(' '),
  )
}
