import Fraction from 'fraction.js'
import type { Random } from '@/core/random'
import { coordinatePlane, type Plane } from '../drawing/coordinate-plane'
import { around, moved, radians, union, type Point } from '../drawing/geometry'
import { hues, INK, PAPER } from '../drawing/palette'
import { fact, type Fact } from './fact'
import type { FigureKind } from './figure'
import { exceeds, greatest, paired, range, short, term } from '../numbers'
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

type Coordinates = readonly [x: Fact, y: Fact]

export const functionPlot: FigureKind = {
  name: 'function plot',
  route: 'function-plot',
  draw(random) {
    const plane = coordinatePlane(random)
    const { canvas, pixel, inView, ticks } = plane
    const { f, g, points } = curves(plane, random)
    // Hues half the list apart are easy to tell from each other.
    const first = random.int(0, hues.length - 1)
    const colours = [hues[first]!, hues[(first + hues.length / 2) % hues.length]!]
    const traces = [f, g].map((curve, index) => {
      const trace = range(-300, 300)
        .map((step) => ({ x: step / 30, y: curve(step / 30) }))
        .filter((point) => inView(point))
      canvas.line(trace.map(pixel), {
        stroke: colours[index]!.line,
        width: random.pick([2.5, 3, 3.5]),
      })
      return trace
    })
    const beside = (point: Point) =>
      [-45, -135, 45, 135, -90, 90, 0, 180].map((angle) => moved(pixel(point), radians(angle), 25))
    const style = { size: 19, bold: true, backing: PAPER }

    for (const point of points)
      canvas.circle(pixel(point), 6, { fill: INK, stroke: PAPER, width: 1.5 })
    const [a, b, v] = points.map((point, index): Coordinates => {
      const name = 'ABV'[index]!
      canvas.label(name, beside(point), style)
      // A coordinate is read by following a grid line from the point to its number.
      const read = (axis: 'x' | 'y') =>
        fact(
          `${name}${axis}`,
          `${axis}-coordinate of point ${name}`,
          point[axis],
          union(around(pixel(point), 6), ticks[axis].get(point[axis])!),
        )
      return [read('x'), read('y')]
    }) as [Coordinates, Coordinates, Coordinates]
    traces.forEach((trace, index) => {
      const inner = trace.filter((point) => inView(point, 0.8))
      const places = [inner.at(-1)!, inner[0]!].flatMap(beside)
      canvas.label('fg'[index]!, places, { ...style, size: 21, fill: colours[index]!.line })
    })

    return {
      canvas,
      caption:
        'A parabola f with vertex V and a straight line g, which meet at A and B on a unit grid.',
      facts: [...a, ...b, ...v],
      ...questions(a, b, v, random),
    }
  },
}

/** A parabola and a line that meet at two grid points, on either side of the vertex. */
function curves({ inView }: Plane, random: Random) {
  for (;;) {
    const vertex = { x: random.int(-5, 5), y: random.int(-5, 5) }
    const stretch = random.pick([1, 1, 0.5, 0.25, 2, 1 / 3]) * random.pick([1, -1])
    const f = (x: number) => stretch * (x - vertex.x) ** 2 + vertex.y
    const [a, b] = [-random.int(1, 6), random.int(1, 6)].map((offset) => ({
      x: vertex.x + offset,
      y: f(vertex.x + offset),
    })) as [Point, Point]
    const onGrid = [a, b, vertex].every((point) => Number.isInteger(point.y) && inView(point, 1))
    if (!onGrid || a.y === b.y || vertex.x * vertex.y === 0) continue
    const g = (x: number) => a.y + ((b.y - a.y) * (x - a.x)) / (b.x - a.x)
    return { f, g, points: [a, b, vertex] }
  }
}

/** A factor as it is written before a bracket. */
function factor(top: number, bottom: number): string {
  const value = top / bottom
  if (Math.abs(value) === 1) return value < 0 ? '-' : ''
  const isFraction = Number.isFinite(value) && !Number.isInteger(value)
  return isFraction ? `(${new Fraction(top, bottom).toFraction()})*` : `${value}*`
}

const xLess = (value: number) => (value === 0 ? 'x' : `(x${plus(-value)})`)
const plus = (value: number) => (value === 0 ? '' : ` ${value < 0 ? '-' : '+'} ${Math.abs(value)}`)

function questions(a: Coordinates, b: Coordinates, v: Coordinates, random: Random) {
  const far = random.pick([1, -1]) * 6 * random.int(2, 3) + v[0].value
  const level = random.int(-9, 9)
  const ends = (ax: number, ay: number, bx: number, by: number) =>
    `From the grid, A is (${ax}, ${ay}) and B is (${bx}, ${by}).`
  const quadrants = ['upper right', 'upper left', 'lower left', 'lower right']
  const easy = [
    lookUp('What is the y-coordinate of the marked point A?', a[1]),
    numeric({
      text: 'How many units to the right of point A is point B?',
      facts: [a[0], b[0]],
      formula: 'bx - ax',
      work: ([ax, bx]) => [
        bx - ax,
        `A lies at x = ${ax} and B at x = ${bx}, so the horizontal distance is ${bx} - ${term(ax)} =`,
      ],
    }),
    withChoices(
      category({
        text: 'In which quadrant does the vertex V of the parabola lie?',
        facts: v,
        options: quadrants,
        work: ([x, y]) => [
          x * y === 0 ? null : quadrants[y > 0 ? Number(x < 0) : 2 + Number(x > 0)]!,
          `The vertex is at (${x}, ${y}), which is in the`,
        ],
      }),
      random,
    ),
  ]
  const hard = [
    numeric({
      skills: ['multi-hop', 'symbolic'],
      text: `The parabola f has its vertex at V and passes through B. What is f(${far})?`,
      facts: [...v, ...b],
      formula: `vy + (by - vy) * ((${far} - vx) / (bx - vx)) ** 2`,
      work([vx, vy, bx, by]) {
        const [rise, run] = [by - vy, (bx - vx) ** 2]
        return [
          (rise * (far - vx) ** 2) / run + vy,
          `V is (${vx}, ${vy}) and B is (${bx}, ${by}), so f(x) = ${factor(rise, run).replace('*', '')}${xLess(vx)}²${plus(vy)}. Then f(${far}) = ${rise} × ${(far - vx) ** 2} / ${run}${plus(vy)} =`,
        ]
      },
    }),
    numeric({
      skills: ['multi-hop'],
      text: 'What is the area, in square units, of the triangle whose corners are the marked points A, B and V?',
      facts: [...a, ...b, ...v],
      formula: 'abs(ax * (by - vy) + bx * (vy - ay) + vx * (ay - by)) / 2',
      work([ax, ay, bx, by, vx, vy]) {
        const [p, q] = [(ax - vx) * (by - vy), (ay - vy) * (bx - vx)]
        return [
          Math.abs(p - q) / 2,
          `${ends(ax, ay, bx, by)} From V at (${vx}, ${vy}) they lie at (${ax - vx}, ${ay - vy}) and (${bx - vx}, ${by - vy}). Half the cross product is |${p} - ${term(q)}| / 2 =`,
        ]
      },
    }),
    rounded({
      skills: ['multi-hop', 'extrema'],
      text: 'How far apart are the two points where the line g meets the parabola f?',
      facts: [...a, ...b],
      formula: '((bx - ax) ** 2 + (by - ay) ** 2) ** 0.5',
      work: ([ax, ay, bx, by]) => [
        Math.hypot(bx - ax, by - ay),
        `${ends(ax, ay, bx, by)} To one decimal place, the distance is √(${(bx - ax) ** 2} + ${(by - ay) ** 2}) =`,
      ],
    }),
    fraction({
      skills: ['multi-hop', 'counterfactual'],
      text: 'Point P lies on the line g, one fifth of the way from A to B. How far is P above or below the level of the vertex V?',
      facts: [a[1], b[1], v[1]],
      formula: 'abs((4 * ay + by) / 5 - vy)',
      work([ay, by, vy]) {
        const py = ay + (by - ay) / 5
        return [
          Math.abs(4 * ay + by - 5 * vy) / 5,
          `A is at y = ${ay} and B at y = ${by}, so P is at y = ${short(py)}. V is at y = ${vy}. In lowest terms the gap is`,
        ]
      },
    }),
    yesOrNo({
      skills: ['counterfactual'],
      text: `If the line g is extended, does it pass above the point (${far}, ${level})?`,
      facts: [...a, ...b],
      work([ax, ay, bx, by]) {
        const height = ay + ((by - ay) * (far - ax)) / (bx - ax)
        return [
          exceeds(height, level),
          `${ends(ax, ay, bx, by)} The slope is ${short((by - ay) / (bx - ax))}, which makes g(${far}) = ${short(height)}, so the answer is`,
        ]
      },
    }),
    category({
      skills: ['extrema'],
      text: 'Which of the three marked points is farthest from the origin? Give its letter only.',
      facts: [...a, ...b, ...v],
      options: ['A', 'B', 'V'],
      work([ax, ay, bx, by, vx, vy]) {
        const squares = [ax ** 2 + ay ** 2, bx ** 2 + by ** 2, vx ** 2 + vy ** 2]
        return [
          greatest(['A', 'B', 'V'], squares),
          `${ends(ax, ay, bx, by)} V is (${vx}, ${vy}). Their squared distances from the origin are ${paired(['A', 'B', 'V'], squares)}, so the farthest is`,
        ]
      },
    }),
    numeric({
      skills: ['rate', 'inverse'],
      text: 'By how much does g(x) change when x increases by 12? A fall counts as negative.',
      facts: [...a, ...b],
      formula: '12 * (by - ay) / (bx - ax)',
      work: ([ax, ay, bx, by]) => [
        (12 * (by - ay)) / (bx - ax),
        `${ends(ax, ay, bx, by)} The line changes by ${by - ay} over ${bx - ax} units, so over 12 it changes by 12 × ${term(by - ay)} / ${bx - ax} =`,
      ],
    }),
    algebra('equation', {
      text: 'Write an equation in x and y for the line g.',
      facts: [...a, ...b],
      work: ([ax, ay, bx, by]) => [
        ax === bx ? null : `y = ${factor(by - ay, bx - ax)}${xLess(ax)}${plus(ay)}`,
        `${ends(ax, ay, bx, by)} The line through both is`,
      ],
    }),
    algebra('expression', {
      text: 'The parabola f has its vertex at V. Write f(x) as an expression in x.',
      facts: [...v, ...b],
      work: ([vx, vy, bx, by]) => [
        vx === bx ? null : `${factor(by - vy, (bx - vx) ** 2)}${xLess(vx)}^2${plus(vy)}`,
        `The vertex is (${vx}, ${vy}) and the curve passes through B at (${bx}, ${by}), so f(x) is`,
      ],
    }),
  ]
  return { easy, hard }
}
