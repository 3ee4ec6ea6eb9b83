import type { Random } from '@/core/random'
import { titledPage } from '../drawing/page'
import { hues, PAPER } from '../drawing/palette'
import { drawValueAxis } from '../drawing/value-axis'
import { fact, type Fact } from './fact'
import type { FigureKind } from './figure'
import { distinctInts, exceeds, greatest, least, listed, paired, sum } from '../numbers'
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
import { calendars, themes } from './themes'

interface Reading extends Fact {
  label: string
}

/** Where a value may stand from its point: above if there is room, else below or to a side. */
const offsets = [
  [0, -23],
  [0, 24],
  [-20, -19],
  [20, -19],
  [-20, 20],
  [20, 20],
  [-30, 0],
  [30, 0],
] as const

export const lineChart: FigureKind = {
  name: 'line chart',
  route: 'chart',
  draw(random) {
    const { title, counted } = random.pick(themes)
    const { unit, names } = random.pick(calendars)
    const count = random.int(5, 6)
    const labels = names.slice(random.int(0, names.length - count)).slice(0, count)
    const largest = random.pick([45, 70, 95, 140])
    const values = distinctInts(random, count, Math.round(largest / 4), largest)
    const canvas = titledPage(random, title, `Number of ${counted} in each ${unit}`)
    const plot = { left: 76, top: 104, right: canvas.width - 40, bottom: canvas.height - 58 }
    const pixelOf = drawValueAxis(canvas, plot, Math.max(...values), 'up')
    const hue = random.pick(hues)
    const slot = (plot.right - plot.left) / count
    const points = values.map((value, i) => ({
      x: plot.left + slot * (i + 0.5),
      y: pixelOf(value),
    }))

    canvas.line(points, { stroke: hue.line, width: 3 })
    const marker = { fill: random.pick([PAPER, hue.line]), stroke: hue.line, width: 2.5 }
    for (const point of points) canvas.circle(point, 5, marker)
    const readings = labels.map((label, index): Reading => {
      const [{ x, y }, value] = [points[index]!, values[index]!]
      canvas.text(label, { x, y: plot.bottom + 23 }, { size: 15 })
      const places = offsets.map(([across, down]) => ({ x: x + across, y: y + down }))
      const box = canvas.label(`${value}`, places, { size: 18, bold: true, backing: PAPER })
      return { ...fact(`in_${label}`, `label at the point for ${label}`, value, box), label }
    })

    return {
      canvas,
      caption: `A line chart of ${counted} from ${labels[0]} to ${labels.at(-1)}, with a value printed at each point.`,
      facts: readings,
      ...questions(readings, counted, unit, random),
    }
  },
}

const changes = (values: number[]) => values.slice(1).map((value, i) => value - values[i]!)

function questions(readings: Reading[], counted: string, unit: string, random: Random) {
  const labels = readings.map(({ label }) => label)
  const [one, two, three] = random.shuffled(readings) as [Reading, Reading, Reading]
  const read = (values: number[]) => `The points read ${paired(labels, values)}.`
  const steps = readings.slice(1).map(({ name }, i) => `abs(${name} - ${readings[i]!.name})`)
  const easy = [
    lookUp(`How many ${counted} were there in ${three.label}?`, three),
    numeric({
      text: `How many ${counted} were there in ${one.label} and ${two.label} together?`,
      facts: [one, two],
      formula: `${one.name} + ${two.name}`,
      work: ([a, b]) => [
        a + b,
        `The chart shows ${a} in ${one.label} and ${b} in ${two.label}, so together there were ${a} + ${b} =`,
      ],
    }),
    withChoices(
      category({
        text: `In which ${unit} was the number of ${counted} lowest?`,
        facts: readings,
        options: labels,
        work: (values) => [least(labels, values), `${read(values)} The lowest is`],
      }),
      random,
    ),
  ]
  const hard = [
    numeric({
      skills: ['aggregation', 'distractors'],
      text: `Counting rises and falls alike as positive, what do all the changes from one ${unit} to the next add up to?`,
      facts: readings,
      formula: steps.join(' + '),
      work(values) {
        const sizes = changes(values).map(Math.abs)
        return [
          sum(sizes),
          `${read(values)} The sizes of the changes add up to ${sizes.join(' + ')} =`,
        ]
      },
    }),
    numeric({
      skills: ['extrema', 'constraint'],
      text: `What is the greatest total number of ${counted} in any three consecutive ${unit}s?`,
      facts: readings,
      formula: `max(${readings
        .slice(2)
        .map((_, i) => totalOf(readings.slice(i, i + 3)))
        .join(', ')})`,
      work(values) {
        const totals = values.slice(2).map((_, i) => sum(values.slice(i, i + 3)))
        return [
          Math.max(...totals),
          `${read(values)} The runs of three total ${listed(totals)}, and the greatest is`,
        ]
      },
    }),
    rounded({
      skills: ['rate', 'comparison'],
      text: `By what percentage does the highest value on the line exceed the lowest?`,
      facts: readings,
      formula: `100 * max(${listOf(readings)}) / min(${listOf(readings)}) - 100`,
      work(values) {
        const [high, low] = [Math.max(...values), Math.min(...values)]
        return [
          (100 * (high - low)) / low,
          `${read(values)} To one decimal place, the percentage is 100 × (${high} - ${low}) / ${low} =`,
        ]
      },
    }),
    fraction({
      skills: ['aggregation'],
      text: `What share of all the ${counted} shown came in the last two ${unit}s?`,
      facts: readings,
      formula: `${totalOf(readings.slice(-2))} / ${totalOf(readings)}`,
      work: (values) => [
        sum(values.slice(-2)) / sum(values),
        `${read(values)} The last two give ${sum(values.slice(-2))} out of ${sum(values)}. In lowest terms the share is`,
      ],
    }),
    yesOrNo({
      skills: ['comparison'],
      text: `Were there more ${counted} in the first two ${unit}s together than in the last two together?`,
      facts: [readings[0]!, readings[1]!, readings.at(-2)!, readings.at(-1)!],
      work: ([a, b, c, d]) => [
        exceeds(a + b, c + d),
        `The first two give ${a} + ${b} = ${a + b} and the last two give ${c} + ${d} = ${c + d}, so the answer is`,
      ],
    }),
    category({
      skills: ['extrema'],
      text: `In which ${unit} did the number of ${counted} change most, up or down, from the ${unit} before?`,
      facts: readings,
      options: labels.slice(1),
      work: (values) => [
        greatest(labels.slice(1), changes(values).map(Math.abs)),
        `${read(values)} The changes are ${listed(changes(values))}, so the largest in size comes in`,
      ],
    }),
    everyOne({
      skills: ['constraint'],
      text: `Name every ${unit} in which the number of ${counted} was higher than in the ${unit} before.`,
      facts: readings,
      work: (values) => [
        labels.slice(1).filter((_, i) => changes(values)[i]! > 0),
        `${read(values)} The line rises into`,
      ],
    }),
  ]
  return { easy, hard }
}
