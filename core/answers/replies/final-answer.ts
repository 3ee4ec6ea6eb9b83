import { choose, contradicts } from '../choice'
import type { Contract } from '../contract'
import { limits } from '../limits'
import { isRefusal, tidyAnswer, valueOf } from '../plain-answer'
import { bare, tidy } from '../values/tidy'
import { isMaths } from '../values/value'
import { leadingVerdict, truthOf } from '../values/words'
import { declaredAnswer, withRivals, type Declared } from './declared'
import { withoutRejected } from './denials'
import { concludedOption } from './prose-options'
import { concludedValue, type Conclusion } from './prose-values'
import { sentencesOf, withFormulasInline } from './sentences'
import { visiblePart } from './visible'

/** What to look for in a sentence. It never depends on the value of the right answer. */
export type Sought = readonly string[] | 'maths' | 'words' | 'verdict' | 'anything'

export function soughtFor(contract?: Contract): Sought {
  if (contract?.kind === 'choice') return contract.choices
  if (contract?.kind === 'boolean') return 'verdict'
  if (contract?.kind === 'category' || contract?.kind === 'region') return 'words'
  return /number|fraction|equation|coordinate/.test(contract?.kind ?? '') ? 'maths' : 'anything'
}

const PLEASANTRY =
  /^(?:i hope|hope (?:this|that)|let me know|please let|do you have|is there any|feel free|would you like)/i
const INFERS = /^(?:therefore|thus|hence|so|in conclusion|finally|所以|因此|故|综上)/i
const TURNS = /^(?:however|but|wait|actually)\b/i
const STEP_NUMBER = /^\d{1,2}\. (?=\S)/gm
const GIVES_UP =
  /\b(?:whether|impossible to|not possible to|cannot be|can't be|unknown|not enough information)\b/i
const COPULA = /\b(?:is|are|was|were|be)\b:? |[是为]/g
/** A closing remark in brackets, unless it offers something else. */
const REMARK = / \((?![^()]*\b(?:or|maybe|perhaps|possibly|not|wrong)\b)[^()]*\b[a-z]{3,} [^()]*\)$/
const SUPERLATIVE =
  /^(?:(?:so|thus|therefore|hence),? )?([^,]+?) (?:has|had|have|is|was) the (?:\w+est|most|least|maximum|minimum)\b/i
/** A reply that has wandered this far from its last result has none. */
const CLOSING_SENTENCES = 4

const isShortPhrase = (text: string) =>
  text.split(' ').length <= 4 && !/\b(?:is|are|was|were)\b|[是为]|^\p{L}+, /u.test(text)

/** The text needs no searching: it is an option, or maths and nothing else. */
function standsAlone(text: string, sought: Sought): boolean {
  const tidied = tidyAnswer(text)
  if (!tidied.ok) return false
  if (typeof sought !== 'string') {
    const chosen = choose(tidied.text, sought)
    return chosen.ok || chosen === contradicts
  }
  const value = valueOf(text)
  return (value !== null && isMaths(value)) || (sought !== 'maths' && isShortPhrase(tidied.text))
}

function fromSentence(raw: string, sought: Sought): Conclusion | null {
  const sentence = bare(tidy(raw)).replace(/^(?:[-*#>]+|\d+[.)]) (?=\p{L})/u, '')
  if (isRefusal(sentence)) return null
  const bold = [...raw.matchAll(/(?<![\w)])\*\*([^*]{1,80})\*\*(?!:)/g)].map((match) => match[1]!)
  if (
    bold.length === 1 &&
    !/\b(?:not|or)\b|:$/.test(`${sentence} ${bold[0]}`) &&
    standsAlone(bold[0]!, sought)
  ) {
    return { text: bold[0]!, isPresented: true }
  }
  if (typeof sought !== 'string') return concludedOption(sentence, sought)
  if (GIVES_UP.test(sentence)) return null
  const verdict =
    sought !== 'maths' && leadingVerdict(sentence.replace(INFERS, '').replace(/^,? /, ''))
  if (verdict) return { text: verdict, isPresented: true }
  const value = sought === 'maths' || sought === 'anything' ? concludedValue(sentence) : null
  if (value || /\bor\b/.test(sentence)) return value
  // In "Peru has the highest share", the answer is the subject.
  const subject = sought === 'words' ? SUPERLATIVE.exec(sentence)?.[1] : undefined
  const complement = subject ?? sentence.split(COPULA).slice(1).at(-1)
  return complement && standsAlone(complement, sought)
    ? { text: complement, isPresented: sought === 'words' }
    : null
}

/** A declared answer without the words around it: the 4 of "4, because both rows match". */
export function narrowed(
  { text, isBoxed }: Pick<Declared, 'text' | 'isBoxed'>,
  sought: Sought,
): string {
  if (
    text.length > limits.answerLength ||
    (isBoxed && (sought === 'words' || sought === 'anything' || !/\b(?:is|are)\b/.test(text))) ||
    standsAlone(text, sought)
  )
    return text
  const head = withoutRejected(text.split(/,? (?:because|since|as|which)\b/)[0]!).replace(
    REMARK,
    '',
  )
  if (head !== text && standsAlone(head, sought)) return head
  return fromSentence(text, sought)?.text ?? text
}

function fromProse(text: string, sought: Sought): string | null {
  const all = sentencesOf(withFormulasInline(text.replace(STEP_NUMBER, ''))).filter(
    (sentence) =>
      !PLEASANTRY.test(sentence) &&
      !sentence.endsWith('?') &&
      sentence.length <= limits.answerLength,
  )
  // A list of the options chooses none of them.
  const isLabelled = (sentence: string) => /^(?:[-*] )?\(?[A-Z][).:]/.test(sentence)
  const sentences =
    all.filter(isLabelled).length > 1 ? all.filter((sentence) => !isLabelled(sentence)) : all
  const opening = bare(tidy(sentences[0] ?? ''))
  const asksVerdict =
    typeof sought === 'string'
      ? sought !== 'maths'
      : sought.some((option) => truthOf(option) !== null)
  const verdict = asksVerdict && leadingVerdict(opening)
  if (verdict) return verdict
  const closing = sentences.slice(-CLOSING_SENTENCES).toReversed()
  // An answer that comes first stands, unless what follows concludes something of its own.
  const leads =
    sentences.length > 1 &&
    sought !== 'anything' &&
    !/[=:]/.test(opening) &&
    standsAlone(opening, sought)
  if (leads && !closing.some((sentence) => INFERS.test(sentence) || TURNS.test(sentence)))
    return opening
  let mentioned: string | null = null
  for (const sentence of closing) {
    const found = fromSentence(sentence, sought)
    if (found && (found.isPresented || INFERS.test(sentence))) return found.text
    // A conclusion that holds no answer is not made good by the working before it.
    if (INFERS.test(sentence) || TURNS.test(sentence)) break
    if (sentence === closing[0] || sentences.length <= 2) mentioned ??= found?.text ?? null
  }
  return mentioned ?? (leads ? opening : null)
}

/** The answer of a reply that declares none: the whole of it, or what its ending concludes. */
export function impliedAnswer(reply: string, sought: Sought): string | null {
  const text = visiblePart(reply)
  if (!text || /\\boxed|<answer>/.test(text)) return null
  const isOneLine = !/\n/.test(text) || /^(?:\$|\\[[(]|\\begin)/.test(text)
  if (isOneLine && standsAlone(text, sought)) return text
  const found = fromProse(text, sought)
  return found ?? (isOneLine && text.length <= 200 && !isRefusal(tidy(text)) ? text : null)
}

/**
 * The final answer of a model's whole reply, or null when it gives none. With the contract, an
 * option or a word is also found in a sentence that does not mark it as the answer.
 */
export function extractAnswer(reply: string, contract?: Contract): string | null {
  const sought = soughtFor(contract)
  const declared = declaredAnswer(reply)
  if (!declared) return impliedAnswer(reply, sought)
  return withRivals(declared, narrowed(declared, sought)) || null
}
