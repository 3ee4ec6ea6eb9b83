import type { Random } from '@/core/random'
import { between, direction, moved, type Point } from '../drawing/geometry'
import { blankPage } from '../drawing/page'
import { hues, INK, type Hue } from '../drawing/palette'
import { cornerLetters, laidOut, nameCorner } from './corners'
import { fact, type Fact } from './fact'
import type { FigureKind } from './figure'
import { exceeds, short } from '../numbers'
import {
  algebra,
  category,
  fraction,
  lookUp,
  numeric,
  rounded,
  withChoices,
  yesOrNo,
} from './question'

/** Triangle ABC with its altitude AD. The altitude and both parts of the base are given, to scale. */
export const triangle: FigureKind = {
  name: 'triangle',
  route: 'geometry',
  draw(random) {
    const letters = cornerLetters(random)
    const [A, B, C, D] = letters
    const unit = random.pick(['cm', 'mm', 'm'])
    const height = random.int(6, 36)
    const part = () => random.int(Math.ceil(height * 0.55), Math.floor(height * 1.5))
    const [near, far] = [part(), part()]
    const canvas = blankPage(random)
    const [a, b, c, d] = laidOut(
      canvas,
      [
        { x: 0, y: height },
        { x: -near, y: 0 },
        { x: far, y: 0 },
        { x: 0, y: 0 },
      ],
      random,
    )
    const [one, two] = random.shuffled(hues) as [Hue, Hue]
    const [down, along] = [direction(a, d), direction(d, c)]

    canvas.backdrop([a, b, d], { fill: one.tint })
    canvas.backdrop([a, c, d], { fill: random.pick([one, two]).tint })
    const square = moved(d, along, 16)
    canvas.line([square, moved(square, down, -16), moved(d, down, -16)], {
      stroke: INK,
      width: 1.5,
    })
    canvas.line([a, d], { stroke: one.line, width: 2, dashed: true })
    canvas.line([a, b, c, a], { stroke: INK, width: 2.5 })
    nameCorner(canvas, A, a, down + Math.PI)
    nameCorner(canvas, B, b, along + Math.PI)
    nameCorner(canvas, C, c, along)
    nameCorner(canvas, D, d, down)
    const length = (name: string, value: number, places: Point[]) =>
      fact(
        `side_${name}`,
        `length written on ${name}`,
        value,
        canvas.label(`${value} ${unit}`, places, { size: 20, bold: true, fill: one.line }),
      )
    const facts = [
      length(
        A + D,
        height,
        [42, -42].map((gap) => moved(between(a, d, 0.6), along, gap)),
      ),
      length(B + D, near, [moved(between(b, d), down, 26)]),
      length(D + C, far, [moved(between(d, c), down, 26)]),
    ] as [Fact, Fact, Fact]

    return {
      canvas,
      caption: `Triangle ${A}${B}${C} with its altitude ${A}${D}. The altitude and both parts of the base are labelled.`,
      facts,
      ...questions(facts, letters, unit, random),
    }
  },
}

function questions(
  facts: [Fact, Fact, Fact],
  [A, B, C, D]: string[],
  unit: string,
  random: Random,
) {
  const [height, near, far] = facts
  const [h, p, q] = facts.map(({ name }) => name)
  const [ABC, ABD, AB, AC, AD, BC] = [
    `${A}${B}${C}`,
    `${A}${B}${D}`,
    `${A}${B}`,
    `${A}${C}`,
    `${A}${D}`,
    `${B}${C}`,
  ]
  const read = ([up, left, right]: number[]) =>
    `The figure gives ${AD} = ${up}, ${B}${D} = ${left} and ${D}${C} = ${right}.`
  const extra = random.int(2, 9)
  const area = (height.value * (near.value + far.value + random.int(2, 12))) / 2
  const easy = [
    lookUp(`How long is the altitude ${AD}, in ${unit}?`, height),
    numeric({
      text: `How long is side ${BC}, in ${unit}?`,
      facts: [near, far],
      formula: `${p} + ${q}`,
      work: ([left, right]) => [
        left + right,
        `${D} lies on ${BC}, so ${BC} is ${B}${D} + ${D}${C} = ${left} + ${right} =`,
      ],
    }),
    withChoices(
      numeric({
        text: `What is the area of triangle ${ABD}, in square ${unit}?`,
        facts: [height, near],
        formula: `${h} * ${p} / 2`,
        work: ([up, left]) => [
          (up * left) / 2,
          `Triangle ${ABD} has a right angle at ${D}, so its area is ${left} × ${up} / 2 =`,
        ],
      }),
      random,
    ),
  ]
  const hard = [
    numeric({
      skills: ['counterfactual'],
      text: `If ${BC} and the altitude ${AD} were each ${extra} ${unit} longer, by how many square ${unit} would the area of triangle ${ABC} grow?`,
      facts,
      formula: `${extra} * (${h} + ${p} + ${q} + ${extra}) / 2`,
      work([up, left, right]) {
        const base = left + right
        const [before, after] = [(base * up) / 2, ((base + extra) * (up + extra)) / 2]
        return [
          after - before,
          `${read([up, left, right])} The area is ${base} × ${up} / 2 = ${before} and would become ${base + extra} × ${up + extra} / 2 = ${after}. It grows by ${after} - ${before} =`,
        ]
      },
    }),
    numeric({
      skills: ['multi-hop', 'symbolic', 'comparison'],
      text: `Squares are built on sides ${AB} and ${AC}. What is their combined area, in square ${unit}?`,
      facts,
      formula: `2 * ${h} ** 2 + ${p} ** 2 + ${q} ** 2`,
      work([up, left, right]) {
        const [first, second] = [up ** 2 + left ** 2, up ** 2 + right ** 2]
        return [
          first + second,
          `${read([up, left, right])} By Pythagoras, ${AB}² = ${first} and ${AC}² = ${second}. Together the squares cover ${first} + ${second} =`,
        ]
      },
    }),
    rounded({
      skills: ['multi-hop', 'distractors'],
      text: `What is the perimeter of triangle ${ABC}, in ${unit}?`,
      facts,
      formula: `${p} + ${q} + (${h} ** 2 + ${p} ** 2) ** 0.5 + (${h} ** 2 + ${q} ** 2) ** 0.5`,
      work([up, left, right]) {
        const [first, second] = [Math.hypot(up, left), Math.hypot(up, right)]
        return [
          left + right + first + second,
          `${read([up, left, right])} By Pythagoras, ${AB} ≈ ${short(first)} and ${AC} ≈ ${short(second)}. With ${BC} = ${left + right}, the perimeter to one decimal place is`,
        ]
      },
    }),
    fraction({
      skills: ['inverse'],
      text: `A square has one side on ${BC} and its other two corners on ${AB} and ${AC}. How long is its side, in ${unit}?`,
      facts,
      formula: `1 / (1 / ${h} + 1 / (${p} + ${q}))`,
      work: ([up, left, right]) => [
        ((left + right) * up) / (left + right + up),
        `${read([up, left, right])} The triangle above the square is similar to ${ABC}, so s / ${left + right} = (${up} - s) / ${up}. In lowest terms s is`,
      ],
    }),
    yesOrNo({
      skills: ['comparison'],
      text: `Going by the given lengths, is angle ${B}${A}${C} obtuse?`,
      facts,
      work: ([up, left, right]) => [
        exceeds(left * right, up ** 2),
        `${read([up, left, right])} The angle is obtuse exactly when ${B}${D} × ${D}${C} exceeds ${AD}². These are ${left * right} and ${up ** 2}, so the answer is`,
      ],
    }),
    category({
      skills: ['comparison'],
      text: `Going by the given lengths, is triangle ${ABC} acute, right or obtuse?`,
      facts,
      options: ['acute', 'right', 'obtuse'],
      work: ([up, left, right]) => [
        ['acute', 'right', 'obtuse'][1 + Math.sign(left * right - up ** 2)]!,
        `${read([up, left, right])} Both base angles are acute. ${BC}² = ${(left + right) ** 2}, against ${AB}² + ${AC}² = ${2 * up ** 2 + left ** 2 + right ** 2}, so the triangle is`,
      ],
    }),
    numeric({
      skills: ['inverse'],
      text: `By how many ${unit} must ${D}${C} be lengthened for triangle ${ABC} to have an area of ${area} square ${unit}?`,
      facts,
      formula: `2 * ${area} / ${h} - ${p} - ${q}`,
      work([up, left, right]) {
        const base = (2 * area) / up
        return [
          base - left - right,
          `${read([up, left, right])} The base must be 2 × ${area} / ${up} = ${short(base)}, so it must grow by ${short(base)} - ${left + right} =`,
        ]
      },
    }),
    algebra('expression', {
      text: `${D}${C} is lengthened by x ${unit}. Write the new area of triangle ${ABC}, in square ${unit}, as an expression in x.`,
      facts,
      work: ([up, left, right]) => [
        `${up}*(${left + right} + x)/2`,
        `${read([up, left, right])} The base becomes ${left + right} + x under the same altitude, so the area is`,
      ],
    }),
    algebra('equation', {
      text: `A line parallel to ${BC} and x ${unit} from it crosses the triangle in a segment y ${unit} long. Write an equation in x and y.`,
      facts,
      work: ([up, left, right]) => [
        `y = ${left + right}*(${up} - x)/${up}`,
        `${read([up, left, right])} The segment cuts off a similar triangle of height ${up} - x, so`,
      ],
    }),
  ]
  return { easy, hard }
}
