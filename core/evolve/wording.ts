/** Words that carry nothing of what is asked. */
export const FILLER = new Set(
  `a about according across all altogether among amount an and answer any are as at based be
  been being between by calculate can chart come comes compute consider corresponding could data
  determine diagram did displayed do does drawn equal equals exactly figure find for from get give
  given graph had has have here how identify if illustrated image in indicated into is it its
  let look looking many measure much must name need needed number obtain of on one ones out
  overall picture please plot provided quantity recorded refer referring report result s say see
  show showing shown shows size so state suppose table take tell than that the their them then
  there these they this those to us use using value values was we were what whats when where
  which whose will with work would you your`.split(/\s+/),
)

/** The same, in Chinese. */
export const CHINESE_FILLER =
  /如图所示|如图|图中|根据|多少|等于|计算|已知|请问|[的是为求请在中了则问]/g

/** Each idea that changes what is asked, with the words for it. */
const ideas = {
  largest:
    'largest biggest greatest highest maximum max most tallest longest peak 最大 最高 最多 最长',
  smallest: 'smallest lowest minimum min least fewest shortest cheapest 最小 最低 最少 最短',
  more: 'more greater larger higher bigger taller longer above exceed exceeds exceeding 大于 高于 超过',
  less: 'less fewer smaller lower shorter below under 小于 低于',
  atleast: 'atleast 至少',
  atmost: 'atmost 至多',
  rise: 'increase increases increased increasing rise rises rose grow grows grew growth 增加 增长',
  fall: 'decrease decreases decreased decreasing fall falls fell drop drops dropped decline 减少 下降',
  sum: 'sum total combined together add added plus 总和 之和',
  difference: 'difference gap minus subtract subtracted 之差',
  product: 'product multiply multiplied times 乘积',
  ratio: 'ratio divide divided quotient 之比 比值',
  share: 'fraction share proportion',
  percent: 'percent percentage % 百分比',
  mean: 'mean average 平均',
  not: 'not no never without except excluding neither nor cannot avoid avoids avoiding 不',
  double: 'double doubled doubles twice',
  half: 'half halved halves',
  triple: 'triple tripled triples',
  area: 'area areas 面积',
  perimeter: 'perimeter circumference 周长',
  volume: 'volume 体积',
  radius: 'radius 半径',
  diameter: 'diameter 直径',
  width: 'width wide',
  height: 'height tall',
  row: 'row rows',
  column: 'column columns',
  gray: 'gray grey',
  first: 'first earliest',
  last: 'last latest',
}

const alone = `median mode range or only both odd even left right top bottom before after inside
  outside horizontal vertical clockwise anticlockwise counterclockwise positive negative second third
  fourth fifth north south east west red orange yellow green blue purple pink brown black white cyan
  circle square sphere cube cylinder sin cos tan sqrt pi + - * / ^ < > ≤ ≥ ∪ ∩`.split(/\s+/)

export const IDEAS = new Map([
  ...Object.entries(ideas).flatMap(([idea, words]) =>
    words.split(' ').map((word) => [word, idea] as const),
  ),
  ...alone.map((word) => [word, word] as const),
])

/** With these, it matters which name or number comes first. */
export const DIRECTED = [
  'more',
  'less',
  'difference',
  'ratio',
  'share',
  'percent',
  'not',
  'row',
  'column',
  '-',
  '/',
]

const dates = `january february march april may june july august september october november december
  monday tuesday wednesday thursday friday saturday sunday`.split(/\s+/)

/** Months and days, by their full and short names. Without a capital, some are other words. */
export const DATES = new Map(
  dates.flatMap(
    (date) =>
      [
        [date, date],
        [date.slice(0, 3), date],
      ] as const,
  ),
)

export const NUMBER_WORDS = new Map(
  'two three four five six seven eight nine ten eleven twelve'
    .split(' ')
    .map((word, index) => [word, `${index + 2}`]),
)
