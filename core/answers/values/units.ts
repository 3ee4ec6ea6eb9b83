import Fraction from 'fraction.js'
import { LRUCache } from 'lru-cache'
import { isMathsWord } from '../maths/parse'
import { greekLetters } from '../maths/tokens'
import { isNumberWord } from './number-words'
import { chineseUnits, unitTable } from './unit-table'

export interface Unit {
  text: string
  /** Units of one dimension convert by their sizes. Empty for "units" and "square units". */
  dimension: string
  size: Fraction
  /** It counts things, such as "apples", and is no unit of the table. */
  isNoun: boolean
}

interface Atom {
  dimension: string
  size: string
}

const symbols = new Map<string, Atom>()
const names = new Map<string, Atom>([['unit', { dimension: '', size: '1' }]])
for (const [dimension, rows] of Object.entries(unitTable)) {
  for (const [size, written, spoken] of rows) {
    for (const symbol of written.split(' ')) symbols.set(symbol, { dimension, size })
    for (const name of spoken.split(' ')) names.set(name, { dimension, size })
  }
}

function atomOf(word: string): Atom | undefined {
  const lower = word.toLowerCase()
  // Models that capitalise each word write "Cm". "Mg" and "Mm" would change in meaning.
  const symbol = /^[A-LN-Z][a-z]+$|^[CK][MG]$/.test(word) ? lower : word
  return (
    symbols.get(word) ??
    symbols.get(symbol) ??
    names.get(lower) ??
    names.get(lower.replace(/(?<=.)s$/, ''))
  )
}

/** Words that change or hedge the number before them. */
const NOT_A_NOUN = new RegExp(
  '^(?:or|and|but|nor|not|never|wrong|incorrect|false|maybe|perhaps|possibly|than|least|most|max|min|' +
    'radius|diameter|plus|minus|over|under|above|below|root|squared|cubed|factorial|negative|repeating|' +
    `recurring|dozens?|tens|hundreds|thousands|millions|billions|was|were|has|${greekLetters.join('|')})$`,
)

/** Three letters pass only when they can be said, so that `mgh` stays a product. */
const isNoun = (word: string) =>
  /^\p{Script=Han}{1,3}$/u.test(word)
    ? !/[或和不非万亿千百十半]|以[上下]/.test(word)
    : /^(?:[a-z]{4,}|[^aeiou][aeiou][a-z]|egg)$/.test(word) &&
      /[aeiou]/.test(word.slice(1)) &&
      !NOT_A_NOUN.test(word) &&
      !isMathsWord(word) &&
      !isNumberWord(word)

const CHINESE = new RegExp(Object.keys(chineseUnits).join('|'), 'g')
const PIECE = /\^\{?-?\d\}?|°[CF]\b|[°%$€£¥¢/]|\p{L}+|\S/gu

const respell = (text: string) =>
  text
    .replace(CHINESE, (name) => ` ${chineseUnits[name]} `)
    .replace(/(?:°|degrees?) ?([CF])(?:elsius|ahrenheit)?\b/g, '°$1')
    .replace(/\\mu ?/, 'u')
    .replace(/k ?\\Omega/, 'kilohm')
    .replace('\\Omega', 'ohm')
    .replace('per cent', 'percent')
    .replace(/\b([cdkm]?m)([23])$/, '$1^$2')
    .replace(/\\cdot|(?<=[a-z])\.|(?<=[A-Za-z])[-*](?=[a-z])/g, ' ')

const prefixPowers = new Map(Object.entries({ square: 2, sq: 2, cubic: 3, cu: 3 }))
const suffixPowers = new Map(Object.entries({ squared: 2, cubed: 3 }))

/** A data set uses a handful of units, over and over. */
const lexicon = new LRUCache<string, Unit | false>({
  max: 1000,
  memoMethod: (text) => readUnit(text) ?? false,
})

/** Reads `cm`, `m/s^2`, `square feet` or `games per year`. */
export const parseUnit = (text: string): Unit | null => lexicon.memo(text) || null

function readUnit(text: string): Unit | null {
  const pieces = respell(text).match(PIECE) ?? []
  if (pieces.length === 0 || pieces.length > 6) return null
  const factors: (Atom & { power: number; isNoun?: boolean })[] = []
  let [side, power] = [1, 1]
  for (const [i, piece] of pieces.entries()) {
    const [lower, last, isLast] = [piece.toLowerCase(), factors.at(-1), i === pieces.length - 1]
    const raise = piece[0] === '^' ? Number(piece.replace(/[{}^]/g, '')) : suffixPowers.get(lower)
    if (raise && last && !last.isNoun) last.power *= raise
    else if ((piece === '/' || lower === 'per') && !isLast && (last || piece !== '/')) side = -1
    else if (prefixPowers.has(lower) && !isLast) power = prefixPowers.get(lower)!
    else {
      const atom = atomOf(piece)
      if (!atom && !isNoun(lower)) return null
      const noun = { dimension: lower.replace(/(?<=[^s])s$/, ''), size: '1', isNoun: true }
      factors.push({ ...(atom ?? noun), power: side * power })
      power = 1
    }
  }
  if (factors.some((factor) => Math.abs(factor.power) > 9)) return null
  return {
    text: text.trim(),
    dimension: dimensionOf(factors),
    size: factors.reduce(
      (all, { size, power }) => all.mul(new Fraction(size).pow(power)),
      new Fraction(1),
    ),
    isNoun: factors.some((factor) => factor.isNoun),
  }
}

function dimensionOf(factors: (Atom & { power: number })[]): string {
  const powers = new Map<string, number>()
  for (const { dimension, power } of factors) {
    for (const part of dimension.split(' ').filter(Boolean)) {
      const [base, own = '1'] = part.split('^') as [string, string?]
      powers.set(base, (powers.get(base) ?? 0) + Number(own) * power)
    }
  }
  return [...powers]
    .map(([base, power]) => (power === 1 ? base : `${base}^${power}`))
    .sort()
    .join(' ')
}
