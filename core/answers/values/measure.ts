import Fraction from 'fraction.js'
import { call, fromFraction, isClosed, literal, type Chain } from '../maths/expression'
import { parseChain } from '../maths/parse'
import { scaleWords } from './number-words'
import { parseUnit, type Unit } from './units'

/** Maths, and the unit that its last side carries. */
export interface Measure {
  chain: Chain
  unit?: Unit
  /** The whole text as algebra, where the unit's letters could be variables. */
  algebra?: Chain
  unitIsDoubtful?: boolean
}

const UNIT_LENGTH = 48
const UNIT_START =
  /(?<![\\A-Za-z])[A-Za-z]|\\(?:mu|Omega)|[°%¢€£$]|(?<!\p{Script=Han})\p{Script=Han}/gu
const SCALED = new RegExp(`(\\d) ?(${[...scaleWords.keys()].join('|')})(?![a-z])`, 'i')
const TRIGONOMETRY = /sin|cos|tan|cot|sec(?!o)|csc/

/** `2019-2020`, `5-4-3` and `1/2/2020` are labels, and no sums. */
const LABEL = /^\d+(?:\.\d+)?%?(?: ?- ?\d+(?:\.\d+)?)+$|^\d+\/\d+\/\d+$/

function maths(text: string): Chain | null {
  if (/^\d+(?:\.\d+)?$/.test(text)) return { sides: [literal(text)], relators: [] }
  return LABEL.test(text)
    ? null
    : parseChain(text.replace(/(?<![\d.^/])(\d+) (\d+)\/(\d+)/g, '$1\\frac{$2}{$3}'))
}

/** `2 hours and 30 minutes`, `5 ft 3 in` or `30°15'`, in the smallest of its units. */
export function parseCompound(text: string): Measure | null {
  const [, degrees, minutes, seconds = '0'] =
    /^(\d+)° ?(\d+)'(?: ?(\d+)(?:''|"))?$/.exec(text) ?? []
  if (degrees) {
    const total = new Fraction(seconds).div(60).add(minutes!).div(60).add(degrees)
    return single(total, parseUnit('°')!)
  }
  if (!/^\d+ ?\p{L}+(?:,? (?:and )?\d+ ?\p{L}+|\d+\p{L}+){1,3}$/u.test(text)) return null
  let total = new Fraction(0)
  let last: Unit | undefined
  for (const [, amount, name] of text.matchAll(/(\d+) ?(\p{L}+)/gu)) {
    const unit = parseUnit(name!)
    if (!unit) return null
    const part = unit.size.mul(amount!)
    if (
      last &&
      (unit.dimension !== last.dimension || part.gte(last.size) || unit.size.gte(last.size))
    )
      return null
    total = total.add(part)
    last = unit
  }
  return single(total.div(last!.size), last!)
}

const single = (amount: Fraction, unit: Unit): Measure => ({
  chain: { sides: [fromFraction(amount)], relators: [] },
  unit,
})

/** Moves to the end a sign that leads its number or stands on every term: `$3 + $4`, `90° - x`. */
function withTrailingSign(text: string): string {
  const currency = /[$€£¥](?= ?-?\.?\d)/.exec(text)?.[0]
  if (currency) {
    const rest = text.replaceAll(currency, '').replace(/ (?:dollars?|euros?|yuan)\b/, '')
    const name = currency === '$' ? 'dollars' : currency
    return rest.replace(/( per \w+)?$/, (rate) => ` ${name}${rate}`)
  }
  if (/°(?! ?[CF]$)./.test(text) && !TRIGONOMETRY.test(text)) return `${text.replaceAll('°', '')}°`
  return text
}

export function parseMeasure(source: string): Measure | null {
  const text = withTrailingSign(source)
  const scaled = SCALED.exec(text)
  const measure = withUnit(scaled ? text.replace(SCALED, '$1') : text)
  if (!measure || !scaled) return measure
  const [amount, ...others] = measure.chain.sides
  if (others.length > 0 || /[+*/^]|.-/.test(text)) return null
  const scale = literal(`1${'0'.repeat(scaleWords.get(scaled[2]!.toLowerCase())!)}`)
  return { chain: { sides: [call('multiply', amount!, scale)], relators: [] }, unit: measure.unit }
}

function withUnit(text: string): Measure | null {
  for (const { index } of text.matchAll(UNIT_START)) {
    if (index === 0 || text.length - index > UNIT_LENGTH) continue
    const measure = splitAt(text, index)
    if (measure) return measure
  }
  const chain = maths(text)
  return chain && { chain }
}

function splitAt(text: string, index: number): Measure | null {
  const [body, suffix] = [text.slice(0, index).trim(), text.slice(index)]
  if (/[-+*/^_=({]$/.test(body)) return null
  const unit = parseUnit(suffix)
  if (!unit) return null
  // In `\sin 30°` and `20% + 5%`, the sign belongs to one term.
  if (
    (suffix === '°' && TRIGONOMETRY.test(body)) ||
    (suffix === '%' && /%(?![=≈ ]*[=≈])/.test(body))
  )
    return null
  const isGlued = text[index - 1] !== ' ' && /^[A-Za-z]/.test(suffix)
  if (unit.isNoun && isGlued) return null
  const chain = LABEL.test(body) ? null : maths(body)
  if (!chain) return null
  const couldBeVariables = /^(?:[A-Za-z](?![A-Za-z])|m[gs]\b|\\)/.test(suffix)
  if ((couldBeVariables || isGlued || unit.isNoun) && !isClosed(chain.sides.at(-1)!)) return null
  const algebra = couldBeVariables ? (parseChain(text) ?? undefined) : undefined
  // The letter of `1 + 2 h` is a variable, for a unit would cover the whole sum.
  if (algebra && /^[^(]*\d ?[+-] ?\d+$/.test(body)) return null
  return {
    chain,
    unit,
    algebra,
    unitIsDoubtful: Boolean(algebra) && isGlued && !suffix.includes('/'),
  }
}
