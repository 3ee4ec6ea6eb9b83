import type { Random } from '@/core/random'
import type { Canvas } from '../drawing/canvas'
import { direction, moved, radians, type Point } from '../drawing/geometry'
import { blankPage } from '../drawing/page'
import { hues, INK, type Hue } from '../drawing/palette'
import { cornerLetters, laidOut, nameCorner } from './corners'
import { fact, type Fact } from './fact'
import type { FigureKind } from './figure'
import { exceeds, greatest, range } from '../numbers'
import { algebra, category, fraction, lookUp, numeric, withChoices, yesOrNo } from './question'

/** Triangle ABC, with D on BC and BC extended to E. Three angles are marked, and it is to scale. */
export const angles: FigureKind = {
  name: 'angles',
  route: 'geometry',
  draw(random) {
    const letters = cornerLetters(random)
    const [A, B, C, D, E] = letters
    const [atB, atC] = [random.int(36, 68), random.int(36, 68)]
    const split = random.int(24, 180 - atB - atC - 16)
    const foot = (degrees: number) => ({ x: 1 / Math.tan(radians(degrees)), y: 0 })
    const canvas = blankPage(random)
    const [a, b, c, d, e] = laidOut(
      canvas,
      [{ x: 0, y: 1 }, foot(-atB), foot(atC), foot(-atB - split), { x: foot(atC).x + 0.5, y: 0 }],
      random,
    )
    const [tint, ...marks] = random.shuffled(hues) as [Hue, Hue, Hue, Hue]
    if (random.chance(0.7)) canvas.backdrop([a, b, c], { fill: tint.tint, opacity: 0.6 })
    const labelAngles = [
      markAngle(canvas, [a, b, c], marks[0]),
      markAngle(canvas, [b, a, d], marks[1]),
      markAngle(canvas, [a, c, e], marks[2]),
    ]
    for (const line of [
      [e, b, a, c],
      [a, d],
    ])
      canvas.line(line, { stroke: INK, width: 2.5 })
    const down = direction(a, footOf(a, b, c))
    nameCorner(canvas, A, a, down + Math.PI)
    for (const [letter, corner] of [
      [B, b],
      [C, c],
      [D, d],
      [E, e],
    ] as const) {
      canvas.circle(corner, 3, { fill: INK })
      nameCorner(canvas, letter, corner, down)
    }
    const facts = (
      [
        ['base', A + B + C, atB],
        ['split', B + A + D, split],
        ['exterior', A + C + E, 180 - atC],
      ] as const
    ).map(([name, angle, degrees], index) =>
      fact(name, `mark on angle ${angle}`, degrees, labelAngles[index]!(`${degrees}°`)),
    ) as [Fact, Fact, Fact]

    return {
      canvas,
      caption: `Triangle ${A}${B}${C} with ${D} on ${B}${C}, the base extended to ${E}, and three marked angles.`,
      facts,
      ...questions(facts, letters, random),
    }
  },
}

/** The foot of the perpendicular from `a` to the line through `b` and `c`. */
function footOf(a: Point, b: Point, c: Point): Point {
  const along = direction(b, c)
  return moved(b, along, (a.x - b.x) * Math.cos(along) + (a.y - b.y) * Math.sin(along))
}

/** Draws an angle's arc. The function that it returns writes the label, once the sides are drawn. */
function markAngle(canvas: Canvas, [from, corner, to]: [Point, Point, Point], hue: Hue) {
  const start = direction(corner, from)
  const turn = direction(corner, to) - start
  const sweep = Math.atan2(Math.sin(turn), Math.cos(turn))
  const radius = Math.abs(sweep) > Math.PI / 2 ? 32 : 48
  const arc = range(0, 16).map((step) => moved(corner, start + (sweep * step) / 16, radius))
  canvas.backdrop([corner, ...arc], { fill: hue.fill, opacity: 0.35 })
  canvas.line(arc, { stroke: hue.line, width: 2 })
  const places = [28, 38, 48, 60].map((gap) => moved(corner, start + sweep / 2, radius + gap))
  return (text: string) => canvas.label(text, places, { size: 20, bold: true, fill: hue.line })
}

function questions(facts: [Fact, Fact, Fact], [A, B, C, D, E]: string[], random: Random) {
  const [base, split, exterior] = facts
  const [ABC, BAD, BAC, DAC] = [`${A}${B}${C}`, `${B}${A}${D}`, `${B}${A}${C}`, `${D}${A}${C}`]
  const [ACB, ACE, ADB] = [`${A}${C}${B}`, `${A}${C}${E}`, `${A}${D}${B}`]
  const apex = (b: number, x: number) =>
    `The exterior angle ${ACE} is the sum of the two far angles, so angle ${BAC} = ${x} - ${b} = ${x - b}.`
  const turn = random.int(4, 15)
  const sides = [`${B}${C}`, `${A}${C}`, `${A}${B}`]
  const easy = [
    lookUp(`How many degrees is angle ${BAD}?`, split),
    numeric({
      text: `Points ${B}, ${C} and ${E} lie on a straight line. How many degrees is angle ${ACB}?`,
      facts: [exterior],
      formula: '180 - exterior',
      work: ([x]) => [
        180 - x,
        `Angles ${ACB} and ${ACE} make a straight line, so angle ${ACB} is 180 - ${x} =`,
      ],
    }),
    withChoices(
      numeric({
        text: `How many degrees is angle ${ADB}?`,
        facts: [base, split],
        formula: '180 - base - split',
        work: ([b, s]) => [
          180 - b - s,
          `The angles of triangle ${A}${B}${D} add up to 180°, so angle ${ADB} is 180 - ${b} - ${s} =`,
        ],
      }),
      random,
    ),
  ]
  const hard = [
    numeric({
      skills: ['multi-hop', 'distractors', 'symbolic'],
      text: `Side ${B}${C} passes through ${D} and is extended to ${E}. How many degrees is angle ${DAC}?`,
      facts,
      formula: '180 - (base + split) - (180 - exterior)',
      work: ([b, s, x]) => [
        x - b - s,
        `${apex(b, x)} Taking away angle ${BAD} leaves ${x - b} - ${s} =`,
      ],
    }),
    numeric({
      skills: ['multi-hop', 'inverse'],
      text: `The bisector of angle ${DAC} meets ${B}${C} at X. How many degrees is angle ${A}X${C}?`,
      facts,
      formula: '(base + split + exterior) / 2',
      work([b, s, x]) {
        const half = (x - b - s) / 2
        return [
          180 - half - (180 - x),
          `${apex(b, x)} So angle ${DAC} = ${x - b - s}, and half of it is ${half}. Angle ${ACB} = 180 - ${x} = ${180 - x}, so triangle ${A}X${C} leaves 180 - ${half} - ${180 - x} =`,
        ]
      },
    }),
    fraction({
      skills: ['comparison'],
      text: `What share of angle ${BAC} is angle ${DAC}?`,
      facts,
      formula: '1 - split / (exterior - base)',
      work: ([b, s, x]) => [
        (x - b - s) / (x - b),
        `${apex(b, x)} Angle ${DAC} is ${x - b} - ${s} = ${x - b - s}. In lowest terms the share is`,
      ],
    }),
    yesOrNo({
      skills: ['comparison'],
      text: `Going by the marked angles, is ${A}${D} longer than ${D}${C}?`,
      facts,
      work: ([b, s, x]) => [
        exceeds(180 - x, x - b - s),
        `${apex(b, x)} In triangle ${A}${D}${C}, side ${A}${D} faces ${180 - x}° and side ${D}${C} faces ${x - b - s}°. The longer side faces the larger angle, so the answer is`,
      ],
    }),
    category({
      skills: ['comparison'],
      text: `Going by the marked angles, which side of triangle ${ABC} is the longest: ${sides[2]}, ${sides[1]} or ${sides[0]}?`,
      facts: [base, exterior],
      options: sides,
      work: ([b, x]) => [
        greatest(sides, [x - b, b, 180 - x]),
        `${apex(b, x)} The other two angles are ${b}° at ${B} and ${180 - x}° at ${C}. The longest side faces the largest angle, so it is`,
      ],
    }),
    numeric({
      skills: ['counterfactual'],
      text: `${B} slides along the base line until angle ${ABC} is ${turn}° smaller, and the other points stay. How many degrees is angle ${BAC} then?`,
      facts: [base, exterior],
      formula: `exterior - (base - ${turn})`,
      work: ([b, x]) => [
        x - b + turn,
        `${apex(b, x)} The angle at ${C} stays, so angle ${BAC} gains what angle ${ABC} loses: ${x - b} + ${turn} =`,
      ],
    }),
    algebra('expression', {
      text: `${D} slides towards ${C} until angle ${BAD} has grown by x degrees. Write angle ${DAC}, in degrees, as an expression in x.`,
      facts,
      work: ([b, s, x]) => [
        `${x - b - s} - x`,
        `${apex(b, x)} Angle ${BAD} becomes ${s} + x, which leaves`,
      ],
    }),
    algebra('equation', {
      text: `${D} may lie anywhere on side ${B}${C}. With angle ${BAD} as x degrees and angle ${DAC} as y degrees, write an equation in x and y.`,
      facts: [base, exterior],
      work: ([b, x]) => [`x + y = ${x - b}`, `${apex(b, x)} Its two parts add up to it, so`],
    }),
  ]
  return { easy, hard }
}
