import type { Random } from '@/core/random'
import { blankPage } from '../drawing/page'
import { hues, INK, MUTED, PAPER } from '../drawing/palette'
import { fact, type Fact } from './fact'
import type { FigureKind } from './figure'
import { exceeds, greatest, listed, range, sum } from '../numbers'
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

const ordinals = ['first', 'second', 'third', 'fourth', 'fifth']

export const grid: FigureKind = {
  name: 'grid',
  route: 'pattern',
  draw(random) {
    const [rows, columns] = [random.int(4, 5), random.int(6, 9)]
    const canvas = blankPage(random)
    const side = Math.floor(Math.min((canvas.width - 170) / columns, (canvas.height - 90) / rows))
    const left = Math.round((canvas.width - side * columns) / 2) + 36
    const top = Math.round((canvas.height - side * rows) / 2)
    const hue = random.pick(hues)
    const gap = random.pick([0, 3])

    const facts = range(1, rows).map((row) => {
      const band = {
        left,
        right: left + side * columns,
        top: top + side * (row - 1),
        bottom: top + side * row,
      }
      const shaded = random.shuffled(range(0, columns - 1)).slice(0, random.int(1, columns - 1))
      for (const column of range(0, columns - 1)) {
        const x = left + side * column
        canvas.rect(
          { left: x + gap, right: x + side - gap, top: band.top + gap, bottom: band.bottom - gap },
          { fill: shaded.includes(column) ? hue.fill : PAPER, stroke: gap ? MUTED : INK, width: 2 },
          gap * 2,
        )
      }
      canvas.text(
        `Row ${row}`,
        { x: left - 18, y: band.top + side / 2 },
        { size: 18, align: 'right' },
      )
      return fact(
        `row_${row}`,
        `number of shaded squares in the ${ordinals[row - 1]} row`,
        shaded.length,
        band,
      )
    })

    return {
      canvas,
      caption: `A grid of ${rows} numbered rows and ${columns} columns, with some squares shaded.`,
      facts,
      ...questions(facts, columns, random),
    }
  },
}

function questions(rows: Fact[], columns: number, random: Random) {
  const names = rows.map((_, index) => `Row ${index + 1}`)
  const [one, two] = random.shuffled(range(1, rows.length)).slice(0, 2).sort() as [number, number]
  const cells = rows.length * columns
  const read = (counts: number[]) => `Row by row, ${listed(counts)} squares are shaded.`
  const side = random.int(2, 7)
  const [shadedCost, plainCost] = [random.int(5, 9), random.int(2, 4)]
  const easy = [
    lookUp(`How many squares are shaded in row ${two}?`, rows[two - 1]!),
    numeric({
      text: `How many squares are shaded in rows ${one} and ${two} together?`,
      facts: [rows[one - 1]!, rows[two - 1]!],
      formula: `row_${one} + row_${two}`,
      work: ([a, b]) => [
        a + b,
        `I count ${a} shaded in row ${one} and ${b} in row ${two}, which makes ${a} + ${b} =`,
      ],
    }),
    withChoices(
      category({
        text: 'Which row has the most shaded squares?',
        facts: rows,
        options: names,
        work: (counts) => [greatest(names, counts), `${read(counts)} The most are in`],
      }),
      random,
    ),
  ]
  const hard = [
    numeric({
      skills: ['aggregation'],
      text: `Each square of the grid has sides of ${side} cm. What is the total unshaded area of the squares, in square cm?`,
      facts: rows,
      formula: `(${cells} - ${totalOf(rows)}) * ${side} ** 2`,
      work: (counts) => [
        (cells - sum(counts)) * side ** 2,
        `${read(counts)} That leaves ${cells} - ${sum(counts)} = ${cells - sum(counts)} unshaded, with an area of ${cells - sum(counts)} × ${side ** 2} =`,
      ],
    }),
    numeric({
      skills: ['comparison', 'constraint'],
      text: `A shaded tile costs ${shadedCost} coins and an unshaded tile costs ${plainCost}. How many more coins does the dearest row cost than the cheapest?`,
      facts: rows,
      formula: `(max(${listOf(rows)}) - min(${listOf(rows)})) * (${shadedCost} - ${plainCost})`,
      work(counts) {
        const costs = counts.map((count) => count * shadedCost + (columns - count) * plainCost)
        const [high, low] = [Math.max(...costs), Math.min(...costs)]
        return [
          high - low,
          `${read(counts)} With ${columns} tiles in each, the rows cost ${listed(costs)}. The gap is ${high} - ${low} =`,
        ]
      },
    }),
    rounded({
      skills: ['aggregation'],
      text: 'What percentage of all the squares in the grid is shaded?',
      facts: rows,
      formula: `100 * ${totalOf(rows)} / ${cells}`,
      work: (counts) => [
        (100 * sum(counts)) / cells,
        `${read(counts)} That is ${sum(counts)} of ${cells}, so to one decimal place the percentage is 100 × ${sum(counts)} / ${cells} =`,
      ],
    }),
    fraction({
      skills: ['counterfactual'],
      text: `If row ${one} is removed, what share of the remaining squares is shaded?`,
      facts: rows.toSpliced(one - 1, 1),
      formula: `${totalOf(rows.toSpliced(one - 1, 1))} / ${cells - columns}`,
      work: (counts) => [
        sum(counts) / (cells - columns),
        `The other rows have ${counts.join(' + ')} = ${sum(counts)} shaded squares out of ${cells - columns}. In lowest terms the share is`,
      ],
    }),
    yesOrNo({
      skills: ['comparison'],
      text: 'Over the whole grid, are there more shaded squares than unshaded ones?',
      facts: rows,
      work: (counts) => [
        exceeds(sum(counts), cells / 2),
        `${read(counts)} That is ${sum(counts)} shaded against ${cells - sum(counts)} unshaded, so the answer is`,
      ],
    }),
    category({
      skills: ['extrema'],
      text: 'Which row differs most from the row directly above it in its number of shaded squares?',
      facts: rows,
      options: names.slice(1),
      work(counts) {
        const gaps = counts.slice(1).map((count, i) => Math.abs(count - counts[i]!))
        return [
          greatest(names.slice(1), gaps),
          `${read(counts)} From row 2 down, the differences are ${listed(gaps)}, so the largest is at`,
        ]
      },
    }),
    numeric({
      skills: ['counting'],
      text: 'In how many ways can two shaded squares be chosen from the same row, if their order does not matter?',
      facts: rows,
      formula: `sum([n * (n - 1) / 2 for n in ${listOf(rows)}])`,
      work(counts) {
        const pairs = counts.map((count) => (count * (count - 1)) / 2)
        return [
          sum(pairs),
          `${read(counts)} A row with n gives n(n - 1)/2 pairs, which makes ${pairs.join(' + ')} =`,
        ]
      },
    }),
    everyOne({
      skills: ['constraint'],
      text: 'Name every row that has more shaded squares than unshaded ones, as it is labelled.',
      facts: rows,
      work: (counts) => [
        names.filter((_, i) => counts[i]! > columns / 2),
        `${read(counts)} Each row has ${columns} squares, so more than half are shaded in`,
      ],
    }),
  ]
  return { easy, hard }
}
