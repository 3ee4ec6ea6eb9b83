import type { SkillName } from '@/core/evolve/skills'
import type { Random } from '@/core/random'
import { between, direction, distanceTo, moved, type Point } from '../drawing/geometry'
import { blankPage } from '../drawing/page'
import { hues, MUTED } from '../drawing/palette'
import { fact, type Fact } from './fact'
import type { FigureKind } from './figure'
import { distinctInts, greatest, least, listed, paired, sum } from '../numbers'
import {
  everyOne,
  category,
  fraction,
  lookUp,
  numeric,
  totalOf,
  withChoices,
  yesOrNo,
} from './question'

/** Layouts without crossings, in hundredths of the page. The first and last vertex are far apart. */
const layouts = [
  {
    places: [
      [9, 50],
      [35, 16],
      [35, 84],
      [66, 16],
      [66, 84],
      [91, 50],
    ],
    links: '01 02 12 13 24 34 35 45',
  },
  {
    places: [
      [9, 50],
      [35, 16],
      [35, 84],
      [66, 16],
      [66, 84],
      [91, 50],
    ],
    links: '01 02 13 23 24 34 35 45',
  },
  {
    places: [
      [10, 82],
      [28, 18],
      [50, 82],
      [70, 18],
      [90, 82],
    ],
    links: '01 02 12 13 23 24 34',
  },
  {
    places: [
      [11, 18],
      [50, 16],
      [11, 82],
      [89, 18],
      [50, 84],
      [89, 82],
    ],
    links: '01 02 13 14 24 34 35 45',
  },
  {
    places: [
      [9, 50],
      [48, 13],
      [42, 52],
      [52, 87],
      [91, 48],
    ],
    links: '01 02 03 12 14 23 24 34',
  },
] as const
const RADIUS = 23

interface Edge extends Fact {
  ends: string[]
}

export const weightedGraph: FigureKind = {
  name: 'weighted graph',
  route: 'network',
  draw(random) {
    const { places, links } = random.pick(layouts)
    const canvas = blankPage(random)
    const vertices = [...random.pick(['ABCDEF', 'PQRSTU', 'JKLMNP', 'STUVWX'])].slice(
      0,
      places.length,
    )
    const flip = random.chance(0.5)
    const points = places.map(([x, y]) => ({
      x: ((x + random.int(-3, 3)) * canvas.width) / 100,
      y: (((flip ? 100 - y : y) + random.int(-4, 4)) * canvas.height) / 100,
    }))
    const pairs = links.split(' ').map((link) => [...link].map(Number))
    const endsOf = (pair: number[]) => pair.map((index) => points[index]!) as [Point, Point]
    const weights = distinctInts(random, pairs.length, 2, random.pick([12, 19, 28]))
    const hue = random.pick(hues)

    for (const [from, to] of pairs.map(endsOf)) {
      const along = direction(from, to)
      canvas.line([moved(from, along, RADIUS), moved(to, along, -RADIUS)], {
        stroke: MUTED,
        width: 2.5,
      })
    }
    points.forEach((point, index) => {
      canvas.circle(point, RADIUS, { fill: hue.tint, stroke: hue.line, width: 2.5 })
      canvas.text(vertices[index]!, point, { size: 20, bold: true, fill: hue.line })
    })
    const edges = pairs.map((pair, index): Edge => {
      const [from, to] = endsOf(pair)
      const ends = pair.map((end) => vertices[end]!)
      const others = pairs.toSpliced(index, 1).map(endsOf)
      const room = (at: Point) => Math.min(...others.map(([a, b]) => distanceTo(a, b, at)))
      // On the roomier side, so that there is no doubt which edge a weight belongs to.
      const sides = [-21, 21]
        .map((gap) => moved(between(from, to), direction(from, to) + Math.PI / 2, gap))
        .sort((a, b) => room(b) - room(a))
      const box = canvas.label(`${weights[index]}`, sides, { size: 20, bold: true })
      return {
        ...fact(`edge_${ends.join('')}`, `weight on edge ${ends.join('–')}`, weights[index]!, box),
        ends,
      }
    })

    return {
      canvas,
      caption: `An undirected graph with ${vertices.length} lettered vertices and ${edges.length} weighted edges.`,
      facts: edges,
      ...questions(edges, vertices, random),
    }
  },
}

interface Route {
  stops: string[]
  legs: Edge[]
}

/** Every way to `goal` that visits no vertex twice. */
function routesTo(goal: string, edges: Edge[], { stops, legs }: Route): Route[] {
  const here = stops.at(-1)!
  if (here === goal) return [{ stops, legs }]
  return edges.flatMap((edge) => {
    const next = edge.ends.includes(here) && edge.ends.find((end) => !stops.includes(end))
    return next ? routesTo(goal, edges, { stops: [...stops, next], legs: [...legs, edge] }) : []
  })
}

function questions(edges: Edge[], vertices: string[], random: Random) {
  const [start, goal] = [vertices[0]!, vertices.at(-1)!]
  const routes = routesTo(goal, edges, { stops: [start], legs: [] })
  const touching = (vertex: string) => edges.filter(({ ends }) => ends.includes(vertex))
  const weigh = (some: Edge[], weights: number[]) =>
    some.map((edge) => weights[edges.indexOf(edge)]!)
  const lightest = (among: Route[], weights: number[]) =>
    least(
      among,
      among.map(({ legs }) => sum(weigh(legs, weights))),
    )
  const cheapest = (skill: SkillName, text: string, among: Route[]) =>
    numeric({
      skills: [skill],
      text,
      facts: edges,
      formula: `min(${among.map(({ legs }) => totalOf(legs)).join(', ')})`,
      work(weights) {
        const best = lightest(among, weights)
        const legs = weigh(best?.legs ?? [], weights)
        return [
          best && sum(legs),
          `Of the ${among.length} routes that repeat no vertex, the lightest is ${best?.stops.join('–')}, with ${legs.join(' + ')} =`,
        ]
      },
    })
  const [edge, walk, hub] = [
    random.pick(edges),
    random.pick(routes.filter(({ legs }) => legs.length <= 3)),
    random.pick(vertices.slice(1, -1)),
  ]
  const closed = random.pick(
    (
      lightest(
        routes,
        edges.map(({ value }) => value),
      ) ?? walk
    ).legs,
  )
  const neighbours = touching(hub).map(({ ends }) => ends.join('–'))
  const routeTotals = (weights: number[]) => routes.map(({ legs }) => sum(weigh(legs, weights)))
  const vertexTotals = (weights: number[]) =>
    vertices.map((vertex) => sum(weigh(touching(vertex), weights)))
  const budget =
    routeTotals(edges.map(({ value }) => value)).sort((a, b) => a - b)[random.int(1, 4)]! +
    random.int(0, 2)
  const easy = [
    lookUp(`What is the weight of the edge between ${listed(edge.ends)}?`, edge),
    numeric({
      text: `What is the total weight of the route ${walk.stops.join('–')}?`,
      facts: walk.legs,
      formula: totalOf(walk.legs),
      work: (weights) => [
        sum(weights),
        `Following the route edge by edge, the weights add up to ${weights.join(' + ')} =`,
      ],
    }),
    withChoices(
      category({
        text: `Which of the edges at vertex ${hub} has the greatest weight?`,
        facts: touching(hub),
        options: neighbours,
        work: (weights) => [
          greatest(neighbours, weights),
          `The edges at ${hub} weigh ${paired(neighbours, weights)}. The heaviest is`,
        ],
      }),
      random,
    ),
  ]
  const hard = [
    cheapest(
      'extrema',
      `What is the least total weight of a route from ${start} to ${goal}?`,
      routes,
    ),
    cheapest(
      'counterfactual',
      `The edge between ${listed(closed.ends)} is closed. What is now the smallest possible weight of a journey that starts at ${start} and ends at ${goal}?`,
      routes.filter(({ legs }) => !legs.includes(closed)),
    ),
    fraction({
      skills: ['aggregation'],
      text: `What share of the graph's total edge weight lies on the edges that meet at ${hub}?`,
      facts: edges,
      formula: `${totalOf(touching(hub))} / ${totalOf(edges)}`,
      work(weights) {
        const own = weigh(touching(hub), weights)
        return [
          sum(own) / sum(weights),
          `The edges at ${hub} weigh ${own.join(' + ')} = ${sum(own)}, and all the edges weigh ${sum(weights)}. In lowest terms the share is`,
        ]
      },
    }),
    yesOrNo({
      skills: ['counterfactual'],
      text: `Does the route of least total weight from ${start} to ${goal} pass through ${hub}?`,
      facts: edges,
      work(weights) {
        const best = lightest(routes, weights)
        return [
          best && best.stops.includes(hub),
          `The lightest route is ${best?.stops.join('–')}, of weight ${sum(weigh(best?.legs ?? [], weights))}, so the answer is`,
        ]
      },
    }),
    category({
      skills: ['extrema'],
      text: 'At which vertex do the weights of the edges that meet there add up to the most? Give its letter only.',
      facts: edges,
      options: vertices,
      work(weights) {
        const totals = vertexTotals(weights)
        return [
          greatest(vertices, totals),
          `The totals are ${paired(vertices, totals)}. The largest is at`,
        ]
      },
    }),
    numeric({
      skills: ['counting', 'constraint', 'aggregation'],
      text: `How many routes from ${start} to ${goal} that repeat no vertex have a total weight of at most ${budget}?`,
      facts: edges,
      formula: `len([w for w in [${routes.map(({ legs }) => totalOf(legs)).join(', ')}] if w <= ${budget}])`,
      work(weights) {
        const totals = routeTotals(weights).sort((a, b) => a - b)
        return [
          totals.filter((total) => total <= budget).length,
          `The ${routes.length} routes weigh ${listed(totals)}. The number of them that stay within ${budget} is`,
        ]
      },
    }),
    everyOne({
      skills: ['constraint'],
      text: `Name every vertex whose edges together weigh more than those at ${hub}.`,
      facts: edges,
      work(weights) {
        const totals = vertexTotals(weights)
        return [
          vertices.filter((_, i) => totals[i]! > totals[vertices.indexOf(hub)]!),
          `The totals are ${paired(vertices, totals)}. Above ${hub} are`,
        ]
      },
    }),
  ]
  return { easy, hard }
}
