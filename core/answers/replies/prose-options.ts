import { choose, contradicts, letterOf, optionTexts } from '../choice'
import { wordsOf, truthOf } from '../values/words'
import { DENIES, withoutRejected } from './denials'
import { concludedValue, type Conclusion } from './prose-values'

const LETTER =
  /\b(?:[Oo]ptions?|[Cc]hoices?|letter|labell?ed) \(?([A-Z])\b|(?<![\w}])\(([A-Z])\)|(?:\b(?:is|be|choose|pick|select|go with)|(?:^|, )(?:[Ss]o|[Tt]hus|[Hh]ence|[Tt]herefore),?|'s|[选是为]):? ?([A-Z])$|\b([A-Z]) is (?:the )?(?:correct|right)|\b([A-Z])(?=,? (?:or|and) \(?[A-Z]\)?$)|(?:\bor|\band) \(?([A-Z])\)?$/g

/** Options whose words stand in the sentence, less those that only stand inside a longer one. */
function optionsQuoted(sentence: string, choices: readonly string[]): number[] {
  // What stands after "than" is the thing that was not chosen.
  const subject = choices.some((option) => option.includes('than'))
    ? sentence
    : sentence.split(' than ')[0]!
  const said = ` ${wordsOf(subject.toLowerCase()).join(' ')} `
  const phrases = optionTexts(choices).map((option) => wordsOf(option.toLowerCase()).join(' '))
  const isWordy = (phrase: string) =>
    /(?<!\\ )\b\p{L}{3}|\p{Script=Han}/u.test(phrase) &&
    !/^[\d\\]/.test(phrase) &&
    truthOf(phrase) === null
  const quoted = phrases.flatMap((phrase, i) =>
    isWordy(phrase) && said.includes(` ${phrase} `) ? [i] : [],
  )
  const longer = (i: number) => quoted.filter((j) => phrases[j]!.length > phrases[i]!.length)
  const standing = quoted.filter((i) =>
    longer(i)
      .reduce((rest, j) => rest.replaceAll(` ${phrases[j]} `, ' '), said)
      .includes(` ${phrases[i]} `),
  )
  if (standing.some((i) => said.includes(` no ${phrases[i]} `))) return []
  const rest = standing.reduce((text, i) => text.replaceAll(` ${phrases[i]} `, ' '), said)
  return DENIES.test(rest.replaceAll(" ' ", "'")) ? [] : standing
}

/** "The path ends at point D", where the options are the labels of a picture. */
function labelMentioned(claim: string, choices: readonly string[]): string | null {
  const withoutArticle = claim.replace(/^[AI] (?!(?:is|has|and|or)\b)(?=[a-z\d])/, '')
  const labels = new Set(withoutArticle.match(/(?<![\w'\\])[A-Z](?![\w'])/g))
  const [label] = labels
  const isOption = optionTexts(choices).some((text) => text.replace(/[()]/g, '') === label)
  return labels.size === 1 && isOption && !DENIES.test(claim) ? label! : null
}

const presented = (text: string): Conclusion => ({ text, isPresented: true })

/** What one tidied sentence chooses: a letter, or a value to look up among the options. */
export function concludedOption(sentence: string, choices: readonly string[]): Conclusion | null {
  const whole = choose(sentence, choices)
  if (whole.ok) return presented(letterOf(whole.index))
  if (whole === contradicts) return presented(sentence)
  const claim = withoutRejected(sentence).replace(
    / (?:because|since)\b.*$|, which\b(?!.*\b(?:option|choice)\b).*$/,
    '',
  )
  const letters = new Set([...claim.matchAll(LETTER)].map((match) => match.slice(1).find(Boolean)!))
  const named = [...letters].filter((letter) => letter < letterOf(choices.length))
  const quoted = optionsQuoted(claim, choices)
  // An option's letter may follow a sentence that leads up to it, and its text may disagree.
  const labelled = /\([A-Z]\) .*$/.exec(claim)?.[0]
  if (labelled && choose(labelled, choices) === contradicts) return presented(labelled)
  if (named.length > 0 && (quoted.length > 0 || !DENIES.test(claim)))
    return presented(named.join(' or '))
  if (quoted.length > 0) return presented(quoted.map(letterOf).join(' or '))
  const value = concludedValue(sentence)
  if (value && (value.isPresented || choose(value.text, choices).ok)) return presented(value.text)
  const complement = /\b(?:is|are|be)\b:? (.{1,80})$/.exec(claim)?.[1]
  if (complement && choose(complement, choices).ok) return presented(complement)
  const label = labelMentioned(claim, choices)
  return label ? { text: label, isPresented: false } : null
}
