import type { Random } from '@/core/random'
import { titledPage } from '../drawing/page'
import { hues, PAPER } from '../drawing/palette'
import { drawValueAxis } from '../drawing/value-axis'
import { fact, type Fact } from './fact'
import type { FigureKind } from './figure'
import { distinctInts, exceeds, greatest, least, paired, short, sum } from '../numbers'
import {
  everyOne,
  category,
  fraction,
  listOf,
  lookUp,
  numeric,
  rounded,
  totalOf,
  withChoices,
  yesOrNo,
} from './question'
import { themes } from './themes'

interface Bar extends Fact {
  label: string
}

export const barChart: FigureKind = {
  name: 'bar chart',
  route: 'chart',
  draw(random) {
    const { title, counted, by, names } = random.pick(themes)
    const labels = random.shuffled(names).slice(0, random.int(4, 6))
    const largest = random.pick([40, 60, 95, 140])
    const values = distinctInts(random, labels.length, Math.round(largest / 6), largest)
    const canvas = titledPage(random, title, `Number of ${counted}, by ${by}`)
    const upright = random.chance(0.6)
    const plot = {
      left: upright ? 76 : 124,
      top: 104,
      right: canvas.width - 44,
      bottom: canvas.height - 58,
    }
    const pixelOf = drawValueAxis(canvas, plot, Math.max(...values), upright ? 'up' : 'across')
    const colours = random.shuffled(hues).slice(0, random.pick([1, 1, hues.length]))
    const slot = (upright ? plot.right - plot.left : plot.bottom - plot.top) / labels.length
    const half = slot * random.pick([0.28, 0.32, 0.36])

    const bars = labels.map((label, index): Bar => {
      const value = values[index]!
      const middle = (upright ? plot.left : plot.top) + slot * (index + 0.5)
      const end = pixelOf(value)
      const shape = upright
        ? { left: middle - half, right: middle + half, top: end, bottom: plot.bottom }
        : { left: plot.left + 1, right: end, top: middle - half, bottom: middle + half }
      canvas.rect(shape, { fill: colours[index % colours.length]!.fill }, 2)
      const style = { size: 18, bold: true, backing: PAPER }
      const box = upright
        ? canvas.text(`${value}`, { x: middle, y: end - 18 }, style)
        : canvas.text(`${value}`, { x: end + 11, y: middle }, { ...style, align: 'left' })
      if (upright) canvas.text(label, { x: middle, y: plot.bottom + 23 }, { size: 16 })
      else canvas.text(label, { x: plot.left - 12, y: middle }, { size: 16, align: 'right' })
      return { ...fact(label, `label on the ${label} bar`, value, box), label }
    })

    return {
      canvas,
      caption: `A bar chart of ${counted} by ${by}, with a value printed on each of its ${bars.length} bars.`,
      facts: bars,
      ...questions(bars, counted, by, random),
    }
  },
}

function questions(bars: Bar[], counted: string, by: string, random: Random) {
  const labels = bars.map(({ label }) => label)
  const [one, two, three] = random.shuffled(bars) as [Bar, Bar, Bar]
  const [more, fewer] = one.value > two.value ? [one, two] : [two, one]
  const read = (values: number[]) => `The bars read ${paired(labels, values)}.`
  const easy = [
    lookUp(`How many ${counted} does the chart show for ${three.label}?`, three),
    numeric({
      text: `How many more ${counted} are shown for ${more.label} than for ${fewer.label}?`,
      facts: [more, fewer],
      formula: `${more.name} - ${fewer.name}`,
      work: ([a, b]) => [
        a - b,
        `${more.label} has ${a} and ${fewer.label} has ${b}, so the difference is ${a} - ${b} =`,
      ],
    }),
    withChoices(
      category({
        text: `Which ${by} has the most ${counted}?`,
        facts: bars,
        options: labels,
        work: (values) => [greatest(labels, values), `${read(values)} The longest is`],
      }),
      random,
    ),
  ]
  const hard = [
    numeric({
      skills: ['comparison', 'distractors'],
      text: `By how many ${counted} do the two longest bars together exceed the two shortest bars together?`,
      facts: bars,
      formula: `sum(sorted(${listOf(bars)})[-2:]) - sum(sorted(${listOf(bars)})[:2])`,
      work(values) {
        const order = values.toSorted((a, b) => b - a)
        const [top, bottom] = [order.slice(0, 2), order.slice(-2)]
        return [
          sum(top) - sum(bottom),
          `${read(values)} The two longest less the two shortest give (${top.join(' + ')}) - (${bottom.join(' + ')}) =`,
        ]
      },
    }),
    numeric({
      skills: ['counterfactual', 'extrema'],
      text: `How many more ${counted} would be needed in all to bring every ${by} up to the level of the longest bar?`,
      facts: bars,
      formula: `${bars.length} * max(${listOf(bars)}) - ${totalOf(bars)}`,
      work(values) {
        const top = Math.max(...values)
        const gaps = values.map((value) => top - value).filter((gap) => gap > 0)
        return [
          sum(gaps),
          `${read(values)} The others fall short of ${top} by ${gaps.join(' + ')} =`,
        ]
      },
    }),
    rounded({
      skills: ['constraint', 'aggregation'],
      text: `If the ${by} with the fewest ${counted} is left out, what is the mean of the remaining bars?`,
      facts: bars,
      formula: `(${totalOf(bars)} - min(${listOf(bars)})) / ${bars.length - 1}`,
      work(values) {
        const rest = values.toSorted((a, b) => a - b).slice(1)
        return [
          sum(rest) / rest.length,
          `${read(values)} Without the smallest they total ${sum(rest)}, so to one decimal place the mean is ${sum(rest)} / ${rest.length} =`,
        ]
      },
    }),
    fraction({
      skills: ['aggregation', 'comparison'],
      text: `What share of all the ${counted} in the chart belongs to ${one.label} and ${two.label} together?`,
      facts: bars,
      formula: `${totalOf([one, two])} / ${totalOf(bars)}`,
      work(values) {
        const part = sum([one, two].map((bar) => values[bars.indexOf(bar)]!))
        return [
          part / sum(values),
          `${read(values)} That is ${sum(values)} in all, of which ${one.label} and ${two.label} have ${part}. In lowest terms the share is`,
        ]
      },
    }),
    yesOrNo({
      skills: ['comparison'],
      text: `Is the number of ${counted} for ${three.label} above the mean of all the bars?`,
      facts: bars,
      work(values) {
        const [own, mean] = [values[bars.indexOf(three)]!, sum(values) / values.length]
        return [
          exceeds(own, mean),
          `${read(values)} Their mean is ${short(mean)}, against ${own} for ${three.label}, so the answer is`,
        ]
      },
    }),
    category({
      skills: ['extrema'],
      text: `Which ${by} is closest to the mean number of ${counted} across all the bars?`,
      facts: bars,
      options: labels,
      work(values) {
        const mean = sum(values) / values.length
        return [
          least(
            labels,
            values.map((value) => Math.abs(value - mean)),
          ),
          `${read(values)} Their mean is ${short(mean)}, and the nearest to it is`,
        ]
      },
    }),
    rounded({
      skills: ['rate'],
      text: `By what percentage is the longest bar above the mean of all the bars?`,
      facts: bars,
      formula: `100 * max(${listOf(bars)}) * ${bars.length} / ${totalOf(bars)} - 100`,
      work(values) {
        const [top, total] = [Math.max(...values), sum(values)]
        return [
          (100 * (top - total / values.length)) / (total / values.length),
          `${read(values)} The mean is ${total}/${values.length}, so to one decimal place the percentage is 100 × ${top} × ${values.length} / ${total} - 100 =`,
        ]
      },
    }),
    everyOne({
      skills: ['constraint'],
      text: `Name every ${by} whose bar is longer than the mean of all the bars.`,
      facts: bars,
      work(values) {
        const mean = sum(values) / values.length
        return [
          labels.filter((_, i) => values[i]! > mean),
          `${read(values)} Their mean is ${short(mean)}, and the bars above it are`,
        ]
      },
    }),
  ]
  return { easy, hard }
}
