import type { Random } from '@/core/random'
import { Canvas } from '../drawing/canvas'
import { around, moved, radians, union, type Point } from '../drawing/geometry'
import { hues, INK, MUTED, PAPER, RULE } from '../drawing/palette'
import { fact, type Fact, type FigureKind } from './figure'
import { exceeds, greatest, paired, range, short, term } from './numbers'
import { category, fraction, lookUp, numeric, rounded, withChoices, yesOrNo } from './question'

const UNIT = 40
const [REACH_X, REACH_Y] = [8, 6]
const ORIGIN = { x: 384, y: 274 }
const pixel = ({ x, y }: Point): Point => ({ x: ORIGIN.x + x * UNIT, y: ORIGIN.y - y * UNIT })
const inView = ({ x, y }: Point, inset = 0) =>
  Math.abs(x) <= REACH_X - inset && Math.abs(y) <= REACH_Y - inset
const signed = (value: number) => `${value}`.replace('-', '−')

type Coordinates = readonly [x: Fact, y: Fact]

export const functionPlot: FigureKind = {
  name: 'function plot',
  draw(random) {
    const { f, g, points } = curves(random)
    const canvas = new Canvas(750, 570)
    const ticks = drawAxes(canvas)
    const colours = random.shuffled(hues)
    const traces = [f, g].map((curve, index) => {
      const trace = range(-REACH_X * 40, REACH_X * 40)
        .map((step) => ({ x: step / 40, y: curve(step / 40) }))
        .filter((point) => inView(point))
      canvas.line(trace.map(pixel), { stroke: colours[index]!.line, width: 3 })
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
function curves(random: Random) {
  for (;;) {
    const vertex = { x: random.int(-5, 5), y: random.int(-5, 5) }
    const stretch = random.pick([1, 1, 0.5, 0.25, 2, 1 / 3]) * random.pick([1, -1])
    const f = (x: number) => stretch * (x - vertex.x) ** 2 + vertex.y
    const [a, b] = [-random.int(1, 6), random.int(1, 6)].map((offset) => ({
      x: vertex.x + offset,
      y: f(vertex.x + offset),
    })) as [Point, Point]
    const onGrid = [a, b].every((point) => Number.isInteger(point.y) && inView(point, 1))
    if (!onGrid || a.y === b.y || vertex.x * vertex.y === 0) continue
    const g = (x: number) => a.y + ((b.y - a.y) * (x - a.x)) / (b.x - a.x)
    return { f, g, points: [a, b, vertex] }
  }
}

function drawAxes(canvas: Canvas) {
  const style = { size: 15, fill: MUTED }
  const vertical = (x: number) => [-REACH_Y, REACH_Y].map((y) => pixel({ x, y }))
  const horizontal = (y: number) => [-REACH_X, REACH_X].map((x) => pixel({ x, y }))
  const [xs, ys] = [range(-REACH_X, REACH_X), range(-REACH_Y, REACH_Y)]
  for (const rule of [...xs.map(vertical), ...ys.map(horizontal)])
    canvas.backdrop(rule, { stroke: RULE, width: 1.5 })
  for (const axis of [vertical(0), horizontal(0)]) canvas.line(axis, { stroke: MUTED, width: 2 })
  canvas.text('x', pixel({ x: REACH_X + 0.45, y: 0 }), { size: 18 })
  canvas.text('y', pixel({ x: 0, y: REACH_Y + 0.38 }), { size: 18 })
  return {
    x: new Map(xs.map((x) => [x, canvas.text(signed(x), pixel({ x, y: -REACH_Y - 0.5 }), style)])),
    y: new Map(
      ys.map((y) => [
        y,
        canvas.text(signed(y), pixel({ x: -REACH_X - 0.35, y }), { ...style, align: 'right' }),
      ]),
    ),
  }
}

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
      text: `The parabola f has its vertex at V and passes through B. What is f(${far})?`,
      facts: [...v, ...b],
      formula: `vy + (by - vy) * ((${far} - vx) / (bx - vx)) ** 2`,
      work([vx, vy, bx, by]) {
        const [rise, run] = [by - vy, (bx - vx) ** 2]
        return [
          (rise * (far - vx) ** 2) / run + vy,
          `V is (${vx}, ${vy}) and B is (${bx}, ${by}), so f(x) = (${rise}/${run})(x - ${term(vx)})² + ${term(vy)}. Then f(${far}) = (${rise}/${run}) × ${(far - vx) ** 2} + ${term(vy)} =`,
        ]
      },
    }),
    numeric({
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
      text: 'How far apart are the two points where the line g meets the parabola f?',
      facts: [...a, ...b],
      formula: '((bx - ax) ** 2 + (by - ay) ** 2) ** 0.5',
      work: ([ax, ay, bx, by]) => [
        Math.hypot(bx - ax, by - ay),
        `${ends(ax, ay, bx, by)} To one decimal place, the distance is √(${(bx - ax) ** 2} + ${(by - ay) ** 2}) =`,
      ],
    }),
    fraction({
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
  ]
  return { easy, hard }
}
