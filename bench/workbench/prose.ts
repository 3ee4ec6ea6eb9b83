import type { Random } from '@/core/random'

const words = (list: string) => list.split(/,\s+/)

const SYLLABLES = words(`al, bar, cas, dun, el, fen, gor, hal, is, jun, kel, lor, mar, nor, os, pel,
  quin, ros, sel, tor, ul, ven, wick, yar, zel, bro, cra, dri, fal, gle`)
const HANZI = [...'安白长德东丰高广海河湖华吉江金康兰林龙南宁平清泉山石松泰天西新阳永云州']
const SOURCES = words(`survey, census, audit, workbook, forecast, inventory, lecture, field report,
  mock exam, timetable, budget, newsletter, experiment, inspection, yearbook, harvest log`)
const CHINESE_SOURCES = words('统计年鉴, 期末试卷, 调查报告, 练习册, 实验记录, 年度预算, 竞赛试题')
const CHINESE_TASKS =
  words(`求图中最大值与最小值之差, 求图中所有已标出数值的和, 求图中各数值的平均数,
  判断哪一项的增长幅度最大, 求未标出的那个量, 求最大的两项占总数的比例`)
const OPENERS = words(`First, Next, To be sure, On a closer look, By the same rule, For comparison,
  Working backwards, As a cross-check, Before rounding, After zooming in, Taken in order, Even so`)
const THINGS = words(`axis label, tick mark, legend entry, shaded region, tallest bar, marked angle,
  column total, edge weight, turning point, dashed line, overlap, intercept, gridline, caption,
  shortest side, row heading, outer vertex, second series, remainder, scale factor, baseline`)
const PLACES = words(`on the left, on the right, near the top, at the bottom, beside the origin,
  in the centre, under the title, in the last column, along the diagonal, inside the circle`)
const VERBS = words(`reads, comes to, is printed as, lies just above, stays below, rounds to,
  differs from its neighbour by, cannot exceed, is consistent with, was taken to be`)
const SEQUELS = words(`which the question relies on, so no other reading fits, and nothing hides it,
  although the digits are small, which rules out the nearest alternative, as the crop confirms,
  so the units need no conversion, and the total still adds up, which I carry to the next step`)

/** Enough that few traces share a sentence, so that they compress no better than a model's. */
const SENTENCES = 20_000

/** Low numbers come up most, as common words do. */
const skewed = (random: Random, limit: number) => random.int(0, random.int(0, limit - 1))

/** One of 27,000 invented towns: a search for a common one finds many rows, for a rare one few. */
function town(random: Random): string {
  const name = [0, 1, 2].map(() => SYLLABLES[skewed(random, SYLLABLES.length)]).join('')
  return name[0]!.toUpperCase() + name.slice(1)
}

export const englishQuestion = (random: Random, task: string): string =>
  `The figure is from the ${random.int(1950, 2025)} ${random.pick(SOURCES)} of ${town(random)}. ${task}`

export function chineseQuestion(random: Random): string {
  const city = [0, 1, 2].map(() => HANZI[skewed(random, HANZI.length)]).join('')
  return `下图选自${city}市${random.int(1950, 2025)}年的${random.pick(CHINESE_SOURCES)}。请${random.pick(CHINESE_TASKS)}。`
}

/** A question's first sentence, which names its town or city and holds no LaTeX. */
export const OPENING = /The figure is from [\w ]+ of (\w+)\.|下图选自(.+?)市.+?。/

function sentence(random: Random): string {
  const [a, b] = [random.int(2, 480), random.int(2, 96)]
  const value = random.pick([
    `${a}`,
    `${a / 10}`,
    `$\\frac{${a}}{${b}}$`,
    `$${a} + ${b} = ${a + b}$`,
  ])
  const claim = [THINGS, PLACES, VERBS].map((list) => random.pick(list)).join(' ')
  return `${random.pick(OPENERS)}, the ${claim} ${value}, ${random.pick(SEQUELS)}.`
}

/** Gives paragraphs of about so many sentences, of some 100 characters each. */
export function paragraphs(random: Random): (sentences: number) => string {
  const pool = Array.from({ length: SENTENCES }, () => sentence(random))
  return (sentences) =>
    Array.from({ length: random.int(Math.ceil(sentences / 2), Math.floor(sentences * 1.5)) }, () =>
      random.pick(pool),
    ).join(' ')
}
