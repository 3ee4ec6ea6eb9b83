import type { Contract } from './contract'
import { limits } from './limits'
import { isClosed } from './maths/expression'
import { valueOf } from './plain-answer'
import { withDigits } from './values/number-words'
import { parseUnit } from './values/units'
import { assigned, partsOf, type Value } from './values/value'
import { truthOf } from './values/words'

const ORDERED =
  /\b(?:rank|sort|arrange)\b|(?:^|[.?] )order\b|\bin (?:\w+ )?order\b(?! to| for)|\bthe order\b|\brespectively\b|from (?:the )?(?:\w+est|least|most|left|top) to\b|排序|依次|分别|从[大小左]到/i
const ASKS_VERDICT = /^(?:is|are|was|were|does|do|did|has|have)\b(?!.*\bor\b)[^?]*\?$/i
const NAMES_VERDICT = /\b(?:yes or no|true or false|yes\/no|true\/false)\b/i
const places = ['integer|whole|unit\\b', 'tenth', 'hundredth|cent\\b', 'thousandth']

function decimalsOf(question: string): number | undefined {
  const stated = /\b(?:to|with|keep|using) (\d)[ -](?:decimals?|d\.?p\b)/i.exec(
    withDigits(question),
  )?.[1]
  if (stated) return Number(stated)
  const chinese = /保留([一两二三四])位小数/.exec(question)?.[1]
  if (chinese) return '一二三四'.indexOf(chinese.replace('两', '二')) + 1
  const nearest = places.findIndex((place) =>
    new RegExp(`nearest (?:${place})`, 'i').test(question),
  )
  return nearest < 0 ? undefined : nearest
}

/** From "How many minutes…", "…, in cm?" or "(Unit: kg)". */
function unitOf(question: string): string | undefined {
  const name = String.raw`((?:square |cubic )?[A-Za-z]+(?:\^?[23²³])?)`
  const asked = new RegExp(
    String.raw`(?:[Hh]ow many (?:more |fewer )?|\(Unit: ?|(?:, |\(|answer )in )${name}(?![\w/^ ]*(?:/| per |\^))`,
    'g',
  )
  const found = [...question.matchAll(asked)].at(-1)?.[1]?.replace('²', '^2').replace('³', '^3')
  const unit = found && found.length > 1 ? parseUnit(found) : null
  return unit?.dimension && !unit.isNoun ? found : undefined
}

type Kind = Exclude<Contract['kind'], 'choice'>

/** Only a form that leaves no doubt narrows the contract, for a supplied answer may be wrong. */
function kindOfAnswer(whole: Value): Kind {
  const value = assigned(whole)
  switch (value.type) {
    case 'quantity': {
      if (!isClosed(value.amount) || value.unitIsDoubtful) return 'expression'
      const isQuotient = value.amount.type === 'call' && value.amount.name === 'divide'
      return isQuotient || value.unit?.dimension === 'percent' ? 'fraction' : 'number'
    }
    case 'ratio':
      return value.time ? 'expression' : 'fraction'
    case 'relation':
      return 'equation'
    case 'list':
    case 'union': {
      const isBracketed =
        value.type === 'union' || (value.brackets !== '' && value.brackets !== '{}')
      return isBracketed && partsOf(value).every(({ type }) => type !== 'words')
        ? 'coordinate'
        : 'list'
    }
    case 'words':
      if (truthOf(value.text) !== null) return 'boolean'
      return value.text.split(' ').length > 12 ? 'rationale' : 'category'
    default:
      return 'expression'
  }
}

function kindOfQuestion(question: string): Kind {
  const asked = question.split(/(?<=[.?!]) /).filter((sentence) => sentence.endsWith('?'))
  if (
    NAMES_VERDICT.test(question) ||
    (asked.length === 1 && question.endsWith('?') && ASKS_VERDICT.test(asked[0]!))
  )
    return 'boolean'
  return 'expression'
}

/** The contract of a seed that came without one. `expression` reads any short answer. */
export function inferContract({
  question: whole,
  choices,
  answer,
}: {
  question: string
  choices: readonly string[]
  answer?: string | null
}): Contract {
  if (choices.length > 0) return { kind: 'choice', choices: [...choices] }
  const question = whole
    .slice(-limits.replyWindow)
    .replace(/<image ?_?\d*>/g, '')
    .replace(/\s+/g, ' ')
    .trim()
  const value = answer ? valueOf(answer) : null
  const kind = value ? kindOfAnswer(value) : kindOfQuestion(question)
  if (kind === 'boolean' || kind === 'equation' || kind === 'rationale' || kind === 'category')
    return { kind }
  const [decimals, unit] = [decimalsOf(question), unitOf(question)]
  const measured = { ...(decimals !== undefined && { decimals }), ...(unit && { unit }) }
  // Order is safe to demand of any answer, since a single value has only one.
  const isOrdered = (kind === 'list' || kind === 'expression') && ORDERED.test(question)
  return isOrdered ? { kind, ordered: true, ...measured } : { kind, ...measured }
}
