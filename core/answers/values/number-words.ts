const small = (
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen ' +
  'fifteen sixteen seventeen eighteen nineteen'
).split(' ')
const tens = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ')
const parts = 'half third fourth fifth sixth seventh eighth ninth tenth'.split(' ')

/** Powers of ten. */
export const scaleWords = new Map(
  Object.entries({ hundred: 2, thousand: 3, million: 6, billion: 9, trillion: 12, 万: 4, 亿: 8 }),
)

const denominators = new Map([
  ...parts.flatMap((part, i) => [[part, i + 2] as const, [`${part}s`, i + 2] as const]),
  ...Object.entries({ halves: 2, quarter: 4, quarters: 4, hundredths: 100, thousandths: 1000 }),
])

export const isNumberWord = (word: string) =>
  small.includes(word) || tens.includes(word) || scaleWords.has(word) || denominators.has(word)

const DIGIT = small.slice(1, 10).join('|')
const BELOW_100 = `(?:(?:${tens.join('|')})(?:[ -](?:${DIGIT}))?|${small.toReversed().join('|')})`
const SPELLED = new RegExp(
  String.raw`\b(?:(negative|minus) )?(?:(${DIGIT}) hundred(?: (?:and )?(${BELOW_100}))?|(${BELOW_100}))` +
    String.raw`(?:[ -](${[...denominators.keys()].join('|')}))?\b`,
  'gi',
)

const wordValue = (word: string) =>
  small.includes(word) ? small.indexOf(word) : 10 * (tens.indexOf(word) + 2)

const sumOf = (words = '') =>
  (words.toLowerCase().match(/[a-z]+/g) ?? []).reduce((sum, word) => sum + wordValue(word), 0)

const CHINESE_DIGITS = '零一二三四五六七八九'
const CHINESE =
  /^(?:([一二三四五六七八九])?十([一二三四五六七八九])?|([零一二三四五六七八九]))(?=个?$)/

/** "twenty-five" becomes `25`, and "two thirds" `2/3`. */
export function withDigits(text: string): string {
  if (/^(?:a )?half$/i.test(text)) return '1/2'
  const digit = (character: string) => CHINESE_DIGITS.indexOf(character)
  return text
    .replace(/^an? (?=(?:hundred|thousand|[mb]illion)$)/i, '1 ')
    .replace(CHINESE, (_, ten = '一', one = '零', alone?: string) =>
      String(alone ? digit(alone) : 10 * digit(ten) + digit(one)),
    )
    .replace(
      SPELLED,
      (_, sign?: string, hundreds?: string, rest?: string, alone?: string, part?: string) => {
        const count = 100 * sumOf(hundreds) + sumOf(rest ?? alone)
        return `${sign ? '-' : ''}${count}${part ? `/${denominators.get(part.toLowerCase())}` : ''}`
      },
    )
}
