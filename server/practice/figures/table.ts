import type { Random } from '@/core/random'
import { titledPage } from '../drawing/page'
import { hues, PAPER, RULE } from '../drawing/palette'
import { fact, type Fact } from './fact'
import type { FigureKind } from './figure'
import { distinctInts, exceeds, greatest, paired, sum } from '../numbers'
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

interface Cell extends Fact {
  row: string
  column: string
}

export const table: FigureKind = {
  name: 'table',
  route: 'table',
  draw(random) {
    const { title, counted, by, names } = random.pick(themes)
    const calendar = random.pick(calendars)
    const rows = random.shuffled(names).slice(0, random.int(4, 5))
    const columns = calendar.names.slice(random.int(0, 5)).slice(0, random.int(3, 4))
    const values = distinctInts(
      random,
      rows.length * columns.length,
      11,
      random.pick([60, 99, 180]),
    )
    const canvas = titledPage(random, title, `Number of ${counted}, by ${by} and ${calendar.unit}`)
    const hue = random.pick(hues)
    const [solidHead, striped] = [random.chance(0.5), random.chance(0.5)]
    const [left, right, top] = [36, canvas.width - 36, 100]
    const height = Math.floor((canvas.height - top - 36) / (rows.length + 1))
    const width = (right - left) / (columns.length + 1)
    const band = (line: number) => ({
      left,
      right,
      top: top + line * height,
      bottom: top + (line + 1) * height,
    })
    const at = (line: number, column: number) => ({
      x: left + width * (column + 1.5),
      y: top + height * (line + 0.5),
    })
    const margin = (line: number) => ({ ...at(line, 0), x: left + 20 })

    canvas.rect(band(0), { fill: solidHead ? hue.line : hue.tint }, 4)
    const head = { size: 18, bold: true, fill: solidHead ? PAPER : hue.line }
    canvas.text(by[0]!.toUpperCase() + by.slice(1), margin(0), { ...head, align: 'left' })
    columns.forEach((column, j) => canvas.text(column, at(0, j), head))
    const cells = rows.flatMap((row, i) => {
      const line = band(i + 1)
      if (striped && i % 2 === 1) canvas.rect(line, { fill: '#f4f6f9' })
      canvas.rect({ ...line, top: line.bottom - 1 }, { fill: RULE })
      canvas.text(row, margin(i + 1), { size: 18, bold: true, align: 'left' })
      return columns.map((column, j): Cell => {
        const value = values[i * columns.length + j]!
        const box = canvas.text(`${value}`, at(i + 1, j), { size: 20 })
        return {
          ...fact(`${row}_${column}`, `cell for ${row} in ${column}`, value, box),
          row,
          column,
        }
      })
    })

    return {
      canvas,
      caption: `A table of ${counted} with a row for each ${by} and a column for each ${calendar.unit}.`,
      facts: cells,
      ...questions(cells, { rows, columns, counted, by }, random),
    }
  },
}

interface Headings {
  rows: string[]
  columns: string[]
  counted: string
  by: string
}

function questions(cells: Cell[], { rows, columns, counted, by }: Headings, random: Random) {
  const across = (row: string) => cells.filter((cell) => cell.row === row)
  const down = (column: string) => cells.filter((cell) => cell.column === column)
  const rowTotal = (row: string) => sum(across(row).map(({ value }) => value))
  const [more, fewer] = random
    .shuffled(rows)
    .slice(0, 2)
    .sort((a, b) => rowTotal(b) - rowTotal(a)) as [string, string]
  const [first, last] = [columns[0]!, columns.at(-1)!]
  const cell = random.pick(cells)
  const { row, column } = cell
  const target = Math.ceil(rowTotal(row) / columns.length) + random.int(1, 9)
  const halves = (values: number[]) =>
    [values.slice(0, values.length / 2), values.slice(values.length / 2)] as const
  const easy = [
    lookUp(`How many ${counted} does the table list for ${row} in ${column}?`, cell),
    numeric({
      text: `What is the total of the ${row} row?`,
      facts: across(row),
      formula: totalOf(across(row)),
      work: (values) => [
        sum(values),
        `Reading along the ${row} row, the total is ${values.join(' + ')} =`,
      ],
    }),
    withChoices(
      category({
        text: `Which ${by} had the most ${counted} in ${column}?`,
        facts: down(column),
        options: rows,
        work: (values) => [
          greatest(rows, values),
          `The ${column} column reads ${paired(rows, values)}. The largest entry belongs to`,
        ],
      }),
      random,
    ),
  ]
  const hard = [
    numeric({
      skills: ['comparison', 'aggregation'],
      text: `Over the whole period, how many more ${counted} are listed for ${more} than for ${fewer}?`,
      facts: [...across(more), ...across(fewer)],
      formula: `${totalOf(across(more))} - ${totalOf(across(fewer))}`,
      work(values) {
        const [a, b] = halves(values)
        return [
          sum(a) - sum(b) || null,
          `${more} totals ${a.join(' + ')} = ${sum(a)} and ${fewer} totals ${b.join(' + ')} = ${sum(b)}. The difference is ${sum(a)} - ${sum(b)} =`,
        ]
      },
    }),
    numeric({
      skills: ['constraint', 'extrema'],
      text: `If the largest and the smallest entry for ${column} are both dropped, what do the remaining entries in that column add up to?`,
      facts: down(column),
      formula: `${totalOf(down(column))} - max(${listOf(down(column))}) - min(${listOf(down(column))})`,
      work(values) {
        const middle = values.toSorted((a, b) => a - b).slice(1, -1)
        return [
          sum(middle),
          `The ${column} column reads ${paired(rows, values)}. Without its two extremes it totals ${middle.join(' + ')} =`,
        ]
      },
    }),
    rounded({
      skills: ['multi-hop'],
      text: `What percentage of all the ${counted} in ${column} belongs to ${row}?`,
      facts: down(column),
      formula: `100 * ${cell.name} / ${totalOf(down(column))}`,
      work(values) {
        const own = values[rows.indexOf(row)]!
        return [
          (100 * own) / sum(values),
          `The ${column} column totals ${values.join(' + ')} = ${sum(values)}. To one decimal place, ${row} has 100 × ${own} / ${sum(values)} =`,
        ]
      },
    }),
    fraction({
      skills: ['aggregation', 'comparison'],
      text: `What share of the total for ${more} comes from the largest entry in that row?`,
      facts: across(more),
      formula: `max(${listOf(across(more))}) / ${totalOf(across(more))}`,
      work: (values) => [
        Math.max(...values) / sum(values),
        `The ${more} row totals ${values.join(' + ')} = ${sum(values)}, and its largest entry is ${Math.max(...values)}. In lowest terms the share is`,
      ],
    }),
    yesOrNo({
      skills: ['comparison'],
      text: `Taking every ${by} together, were there more ${counted} in ${last} than in ${first}?`,
      facts: [...down(first), ...down(last)],
      work(values) {
        const [a, b] = halves(values)
        return [
          exceeds(sum(b), sum(a)),
          `${first} totals ${a.join(' + ')} = ${sum(a)} and ${last} totals ${b.join(' + ')} = ${sum(b)}, so the answer is`,
        ]
      },
    }),
    category({
      skills: ['extrema'],
      text: `For which ${by} is the difference between ${first} and ${last} largest in size, whether a rise or a fall?`,
      facts: [...down(first), ...down(last)],
      options: rows,
      work(values) {
        const [a, b] = halves(values)
        const gaps = a.map((value, i) => Math.abs(b[i]! - value))
        return [
          greatest(rows, gaps),
          `Between the two columns the rows differ by ${paired(rows, gaps)}. The largest difference is for`,
        ]
      },
    }),
    numeric({
      skills: ['inverse'],
      text: `One more column is added to the table. What must its entry for ${row} be for that row to have a mean of ${target}?`,
      facts: across(row),
      formula: `${target} * ${columns.length + 1} - ${totalOf(across(row))}`,
      work(values) {
        const needed = target * (values.length + 1)
        return [
          needed - sum(values),
          `The ${row} row totals ${values.join(' + ')} = ${sum(values)}. With ${values.length + 1} entries it must total ${needed}, so the new one is ${needed} - ${sum(values)} =`,
        ]
      },
    }),
    everyOne({
      skills: ['constraint'],
      text: `Name every ${by} that had more ${counted} in ${last} than in ${first}.`,
      facts: [...down(first), ...down(last)],
      work(values) {
        const [a, b] = halves(values)
        return [
          rows.filter((_, i) => b[i]! > a[i]!),
          `From ${first} to ${last} the rows change by ${paired(
            rows,
            a.map((value, i) => b[i]! - value),
          )}. So there is a rise for`,
        ]
      },
    }),
  ]
  return { easy, hard }
}
