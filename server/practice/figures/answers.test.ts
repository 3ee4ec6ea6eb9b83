import Fraction from 'fraction.js'
import { describe, expect, it } from 'vitest'
import { figureOf, kinds } from './kinds'
import { trueAnswer, trueResult, written } from './question'

// Each question is answered again from its wording and the figure's facts, by other means: search,
// simulation or coordinates. Nothing here uses the code that the figures work their answers with.

const total = (values) => values.reduce((a, b) => a + b, 0)
const mean = (values) => total(values) / values.length
const near = (a, b) => Math.abs(a - b) < 1e-7
const keys = Object.keys
const values = Object.values as (record) => number[]

function best(names, score) {
  const [first, second] = names.toSorted((a, b) => score(b) - score(a))
  expect(near(score(first), score(second)), 'a tie').toBe(false)
  return first
}

function above(a, b) {
  expect(near(a, b), 'a tie').toBe(false)
  return a > b ? 'yes' : 'no'
}

/** The least whole number that fits. */
function search(fits) {
  for (let n = 0; n < 5000; n++) if (fits(n)) return n
}

const byName = (facts, pattern) =>
  facts.map(({ what, value }) => [pattern.exec(what).slice(1).join('|'), value])

/** [x, y] pairs that an expression or an equation must agree with. */
const curve = (y) => ({ points: [1, 2, 5].map((x) => [x, y(x)]) })

function bars(facts) {
  const v = Object.fromEntries(byName(facts, /the (\S+) bar/))
  const [all, up] = [values(v), values(v).sort((a, b) => a - b)]
  return [
    [/chart show for (\w+)/, (a) => v[a]],
    [/shown for (\w+) than for (\w+)/, (a, b) => search((n) => v[b] + n === v[a])],
    [/has the most/, () => best(keys(v), (k) => v[k])],
    [/two longest/, () => up.at(-1) + up.at(-2) - up[0] - up[1]],
    [/up to the level/, () => up.at(-1) * up.length - total(all)],
    [/is left out/, () => mean(all.filter((n) => n !== up[0]))],
    [/belongs to (\w+) and (\w+)/, (a, b) => (v[a] + v[b]) / total(all)],
    [/for (\w+) above the mean/, (a) => above(v[a] * all.length, total(all))],
    [/closest to the mean/, () => best(keys(v), (k) => -((v[k] - mean(all)) ** 2))],
    [/percentage is the longest/, () => (up.at(-1) / mean(all) - 1) * 100],
    [/^Name every/, () => keys(v).filter((k) => v[k] * all.length > total(all))],
  ]
}

function line(facts) {
  const v = new Map<string, number>(byName(facts, /for (\w+)/))
  const [names, all] = [[...v.keys()], [...v.values()]]
  const step = (name) => v.get(name) - all[names.indexOf(name) - 1]
  return [
    [/there in (\w+)\?/, (a) => v.get(a)],
    [/in (\w+) and (\w+) together/, (a, b) => v.get(a) + v.get(b)],
    [/lowest\?$/, () => best(names, (k) => -v.get(k))],
    [/rises and falls/, () => total(names.slice(1).map((k) => Math.max(step(k), -step(k))))],
    [/three consecutive/, () => Math.max(...all.map((_, i) => total(all.slice(i, i + 3))))],
    [/highest value/, () => (Math.max(...all) / Math.min(...all) - 1) * 100],
    [/came in the last two/, () => (all.at(-1) + all.at(-2)) / total(all)],
    [/first two/, () => above(all[0] + all[1], all.at(-1) + all.at(-2))],
    [/change most/, () => best(names.slice(1), (k) => step(k) ** 2)],
    [/^Name every/, () => names.filter((k) => step(k) > 0)],
  ]
}

function table(facts) {
  const v = Object.fromEntries(byName(facts, /for (\w+) in (\w+)/))
  const rows = [...new Set(keys(v).map((k) => k.split('|')[0]))]
  const at = (r, c) => v[`${r}|${c}`]
  const row = (r) =>
    keys(v)
      .filter((k) => k.startsWith(`${r}|`))
      .map((k) => v[k])
  const column = (c) => rows.map((r) => at(r, c))
  return [
    [/list for (\w+) in (\w+)/, at],
    [/total of the (\w+) row/, (r) => total(row(r))],
    [/had the most \S+ in (\w+)/, (c) => best(rows, (r) => at(r, c))],
    [
      /listed for (\w+) than for (\w+)/,
      (a, b) => search((n) => total(row(b)) + n === total(row(a))),
    ],
    [
      /entry for (\w+) are both/,
      (c) => total(column(c)) - Math.max(...column(c)) - Math.min(...column(c)),
    ],
    [/in (\w+) belongs to (\w+)/, (c, r) => (at(r, c) / total(column(c))) * 100],
    [/total for (\w+) comes/, (r) => Math.max(...row(r)) / total(row(r))],
    [/together, .* in (\w+) than in (\w+)/, (a, b) => above(total(column(a)), total(column(b)))],
    [/between (\w+) and (\w+) largest/, (a, b) => best(rows, (r) => (at(r, a) - at(r, b)) ** 2)],
    [/entry for (\w+) be .* of (\d+)/, (r, m) => search((n) => near(mean([...row(r), n]), +m))],
    [/^Name every .* in (\w+) than in (\w+)/, (a, b) => rows.filter((r) => at(r, a) > at(r, b))],
  ]
}

const length = (p, q) => Math.hypot(p[0] - q[0], p[1] - q[1])
/** Heron's formula. */
function area(p, q, r) {
  const sides = [length(p, q), length(q, r), length(r, p)]
  const s = total(sides) / 2
  return Math.sqrt(sides.reduce((product, side) => product * (s - side), s))
}
/** In degrees at `q`, by the law of cosines. */
const angle = (p, q, r) =>
  (Math.acos(
    (length(p, q) ** 2 + length(r, q) ** 2 - length(p, r) ** 2) / (2 * length(p, q) * length(r, q)),
  ) *
    180) /
  Math.PI

function plot(facts) {
  const v = Object.fromEntries(byName(facts, /(.)-coordinate of point (.)/))
  const point = (name) => [v[`x|${name}`], v[`y|${name}`]]
  const [A, B, V] = [...'ABV'].map(point)
  const through =
    (...points) =>
    (x) =>
      total(
        points.map((p) =>
          points.filter((q) => q !== p).reduce((y, q) => (y * (x - q[0])) / (p[0] - q[0]), p[1]),
        ),
      )
  const [f, g] = [through(A, B, V), through(A, B)]
  return [
    [/y-coordinate of the marked point A/, () => A[1]],
    [/to the right of point A/, () => search((n) => A[0] + n === B[0])],
    [/quadrant/, () => `${V[1] > 0 ? 'upper' : 'lower'} ${V[0] > 0 ? 'right' : 'left'}`],
    [/What is f\((-?\d+)\)/, (x) => f(+x)],
    [/area/, () => area(A, B, V)],
    [/How far apart/, () => length(A, B)],
    [/one fifth/, () => Math.abs(g(A[0] + (B[0] - A[0]) / 5) - V[1])],
    [/above the point \((-?\d+), (-?\d+)\)/, (x, y) => above(g(+x), +y)],
    [/farthest/, () => best([...'ABV'], (name) => length(point(name), [0, 0]))],
    [/increases by 12/, () => g(12) - g(0)],
    [/equation/, () => curve(g)],
    [/expression/, () => curve(f)],
  ]
}

function angles(facts) {
  const [[abc, base], [bad, split], [ace, exterior]] = byName(facts, /angle (\w+)/)
  const [A, B, C, D, E] = [...abc, bad[2], ace[2]]
  const cot = (degrees) => 1 / Math.tan((degrees * Math.PI) / 180)
  const onBase = (degrees) => [-cot(degrees), 0]
  const p = {
    [A]: [0, 1],
    [B]: onBase(base),
    [C]: onBase(exterior),
    [D]: onBase(base + split),
    [E]: [99, 0],
  }
  const at = (name, moved = {}) => angle(...[...name].map((letter) => moved[letter] ?? p[letter]))
  const side = (name) => length(p[name[0]], p[name[1]])
  // The bisector cuts the far side in the ratio of the near ones.
  const X = [p[D][0] + (side(D + C) * side(A + D)) / (side(A + D) + side(A + C)), 0]
  return [
    [/^(?!.*(?:bisector|slides)).*How many degrees is angle (\w+)\?/, (name) => at(name)],
    [/bisector .* angle (\w+)\?/, (name) => at(name, { X })],
    [/share of angle (\w+) is angle (\w+)/, (whole, part) => at(part) / at(whole)],
    [/is (\w+) longer than (\w+)/, (a, b) => above(side(a), side(b))],
    [/longest: (\w+), (\w+) or (\w+)/, (...sides) => best(sides, side)],
    [/is (\d+)° smaller.* angle (\w+) then/, (n, name) => at(name, { [B]: onBase(base - n) })],
    [/Write angle (\w+)/, (name) => curve((x) => at(name, { [D]: onBase(base + split + x) }))],
    [/angle (\w+) as y/, (name) => curve((x) => at(name, { [D]: onBase(base + x) }))],
  ]
}

function triangle(facts) {
  const [[ad, h], [bd, left], [dc, right]] = byName(facts, /on (\w+)/)
  const p = { [ad[0]]: [0, h], [ad[1]]: [0, 0], [bd[0]]: [-left, 0], [dc[1]]: [right, 0] }
  const [A, B, C] = [p[ad[0]], p[bd[0]], p[dc[1]]]
  const side = (name) => length(p[name[0]], p[name[1]])
  const widthAt = (y) => right * (1 - y / h) + left * (1 - y / h)
  const apex = angle(B, A, C)
  return [
    [/How long is (?:the altitude|side) (\w+)/, side],
    [/What is the area of triangle (\w+)/, (name) => area(...[...name].map((letter) => p[letter]))],
    [/each (\d+) \w+ longer/, (n) => area([0, h + +n], B, [right + +n, 0]) - area(A, B, C)],
    [/on sides (\w+) and (\w+)/, (a, b) => side(a) ** 2 + side(b) ** 2],
    [/perimeter/, () => length(A, B) + length(B, C) + length(C, A)],
    [/A square has/, () => widthAt(0) / (1 + widthAt(0) - widthAt(1))],
    [/obtuse\? Answer/, () => above(apex, 90)],
    [/acute, right/, () => (above(apex, 90) === 'yes' ? 'obtuse' : 'acute')],
    [/an area of ([\d.]+)/, (target) => search((n) => near(area(A, B, [right + n, 0]), +target))],
    [/expression/, () => curve((x) => area(A, B, [right + x, 0]))],
    [/equation/, () => curve(widthAt)],
  ]
}

function grid(facts, caption) {
  const columns = +/(\d+) columns/.exec(caption)[1]
  const rows = facts.map(({ value }) => Array.from({ length: columns }, (_, i) => i < value))
  const shaded = (cells) => cells.flat().filter(Boolean).length
  const plain = (cells) => cells.flat().length - shaded(cells)
  const names = rows.map((_, i) => `Row ${i + 1}`)
  const named = (name, up = 0) => rows[names.indexOf(name) - up]
  const costs = (a, b) => rows.map((row) => total(row.map((on) => (on ? +a : +b))))
  return [
    [/shaded in row (\d)/, (n) => shaded(rows[n - 1])],
    [/rows (\d) and (\d)/, (a, b) => shaded([rows[a - 1], rows[b - 1]])],
    [/has the most/, () => best(names, (name) => shaded(named(name)))],
    [/sides of (\d)/, (n) => plain(rows) * n * n],
    [
      /costs (\d) coins .* costs (\d)/,
      (a, b) => Math.max(...costs(a, b)) - Math.min(...costs(a, b)),
    ],
    [/percentage/, () => mean(rows.flat().map(Number)) * 100],
    [
      /row (\d) is removed/,
      (n) =>
        mean(
          rows
            .filter((_, i) => i !== n - 1)
            .flat()
            .map(Number),
        ),
    ],
    [/whole grid/, () => above(shaded(rows), plain(rows))],
    [
      /differs most/,
      () => best(names.slice(1), (n) => (shaded(named(n)) - shaded(named(n, 1))) ** 2),
    ],
    [
      /two shaded squares/,
      () => shaded(rows.map((row) => row.flatMap((a, i) => row.slice(0, i).map((b) => a && b)))),
    ],
    [/^Name every/, () => names.filter((name) => shaded(named(name)) > plain(named(name)))],
  ]
}

function venn(facts) {
  const setsIn = (what) => what.match(/[A-Z]\w+/g) ?? []
  const sets = [...new Set(facts.flatMap(({ what }) => setsIn(what)))]
  const people = facts.flatMap(({ what, value }) =>
    Array(value).fill(what.includes('all three') ? sets : setsIn(what)),
  )
  const count = (test) => people.filter(test).length
  const size = (...names) => count((p) => names.every((name) => p.includes(name)))
  return [
    [/(\w+) and neither/, (a) => count((p) => String(p) === a)],
    [/both (\w+) and (\w+), with/, size],
    [/exactly one/, () => count((p) => p.length === 1)],
    [/either (\w+) or (\w+),/, (a, b) => count((p) => p.includes(a) !== p.includes(b))],
    [/badges/, () => people.flat().length],
    [/at least two/, () => (count((p) => p.length >= 2) / people.length) * 100],
    [/(\w+) is picked .* (\w+)\?/, (a, b) => size(a, b) / size(a)],
    [/^In all.* (\w+) than (\w+)\?/, (a, b) => above(size(a), size(b))],
    [/holds the most/, () => best(sets, (name) => size(name))],
    [/join the (\w+) circle .* (\d+)/, (a, n) => n - size(a)],
    [/^Name every/, () => sets.filter((name) => 2 * size(name) > count((p) => p.length > 0))],
  ]
}

function graph(facts) {
  const edges = Object.fromEntries(byName(facts, /edge (.)–(.)/))
  const weight = (a, b) => edges[`${a}|${b}`] ?? edges[`${b}|${a}`] ?? Infinity
  const vertices = [...new Set(keys(edges).flatMap((edge) => edge.split('|')))].sort()
  const load = (a) => total(vertices.map((b) => weight(a, b)).filter(Number.isFinite))
  const walk = (stops) => total(stops.slice(1).map((stop, i) => weight(stops[i], stop)))
  /** Bellman and Ford. */
  const shortest = (from, to, isClosed = () => false) => {
    const reach = Object.fromEntries(vertices.map((v) => [v, v === from ? 0 : Infinity]))
    vertices.forEach(() => {
      for (const a of vertices)
        for (const b of vertices)
          if (!isClosed(a, b)) reach[b] = Math.min(reach[b], reach[a] + weight(a, b))
    })
    return reach[to]
  }
  const orders = (rest) => [
    [],
    ...rest.flatMap((v) => orders(rest.filter((u) => u !== v)).map((tail) => [v, ...tail])),
  ]
  return [
    [/weight of the edge between (.) and (.)/, weight],
    [/of the route (\S+)\?/, (route) => walk(route.split('–'))],
    [
      /edges at vertex (.)/,
      (v) =>
        best(
          keys(edges).filter((e) => e.includes(v)),
          (e) => edges[e],
        ).replace('|', '–'),
    ],
    [/of a route from (.) to (.)/, (a, b) => shortest(a, b)],
    [
      /(.) and (.) is closed.* at (.) and ends at (.)/,
      (p, q, a, b) => shortest(a, b, (u, v) => [u + v, v + u].includes(p + q)),
    ],
    [/meet at (.)\?/, (v) => load(v) / total(values(edges))],
    [
      /from (.) to (.) pass through (.)/,
      (a, b, v) =>
        above(
          shortest(a, b, (u) => u === v),
          shortest(a, v) + shortest(v, b),
        ),
    ],
    [/At which vertex/, () => best(vertices, load)],
    [
      /routes from (.) to (.) .* (\d+)\?/,
      (a, b, n) =>
        orders(vertices.filter((v) => v !== a && v !== b)).filter(
          (via) => walk([a, ...via, b]) <= n,
        ).length,
    ],
    [/^Name every .* at (.)\./, (hub) => vertices.filter((v) => load(v) > load(hub))],
  ]
}

const oracles = {
  'bar chart': bars,
  'line chart': line,
  table,
  'function plot': plot,
  angles,
  triangle,
  grid,
  'Venn diagram': venn,
  'weighted graph': graph,
}

function expectAnswer(question, expected) {
  const answer = written(question, trueResult(question))
  const say = `${question.text} → ${answer}`
  if (expected.points) {
    const sides = (question.form === 'equation' ? answer : `y = ${answer}`)
      .replace(/(\([^()]+\))\^2/, '($1 ** 2)')
      .split('=')
    const gap = new Function('x', 'y', `return (${sides[0]}) - (${sides[1]})`)
    for (const [x, y] of expected.points) expect(gap(x, y), say).toBeCloseTo(0, 6)
  } else if (Array.isArray(expected))
    expect(answer.split(', ').sort(), say).toEqual(expected.sort())
  else if (typeof expected === 'string') expect(answer, say).toBe(expected)
  else if (question.decimals) expect(answer, say).toBe(expected.toFixed(1))
  else expect(new Fraction(answer).valueOf(), say).toBeCloseTo(expected, 6)

  if (question.choices.length === 0) return
  expect(new Set(question.choices).size).toBe(question.choices.length)
  expect(question.choices[trueAnswer(question).charCodeAt(0) - 65]).toBe(answer)
}

describe.each(kinds.map(({ name }, index) => [name, index]))('%s', (name, index) => {
  it('answers every question as an independent route does', () => {
    for (let n = 0; n < 150; n++) {
      const { facts, caption, easy, hard } = figureOf(index + kinds.length * n)
      expect(new Set(facts.map(({ what }) => what)).size).toBe(facts.length)
      const rules = oracles[name](facts, caption)
      for (const question of [...easy, ...hard]) {
        const [pattern, solve] =
          rules.findLast(([pattern]) => pattern.test(question.text)) ?? expect.fail(question.text)
        expectAnswer(question, solve(...pattern.exec(question.text).slice(1)))
      }
    }
  })
})
