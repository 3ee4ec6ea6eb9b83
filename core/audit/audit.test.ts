import { expect, it } from 'vitest'
import { seededRandom } from '@/core/random'
import { drawPlaces, goalSchema, planAudit, resultOf } from './audit'
import { planDraw, upperBound } from './bound'
import { atMost } from './percent'

// scipy.stats.beta.ppf(confidence, errors + 1, reviewed - errors)
it.each([
  [0, 299, 0.95, 0.009969146792899269],
  [10, 1000, 0.95, 0.016903175120562504],
  [0, 1, 0.95, 0.95],
  [3, 50, 0.99, 0.18720925616529482],
  [49, 50, 0.9, 0.9978950082958632],
  [1, 20_000, 0.975, 0.0002785503321745113],
  [1300, 130_000, 0.95, 0.010465941810549077],
  [5, 1e6, 0.999, 1.645465096147215e-5],
  [0, 1e7, 0.95, 2.9957318248334424e-7],
  [5e6, 1e7, 0.95, 0.5002601241698342],
  [2, 30, 0.1, 0.03730774029050354],
])('bounds %i errors in %i at %f as SciPy does', (errors, reviewed, confidence, upper) => {
  expect(upperBound(errors, reviewed, 1 - confidence) / upper).toBeCloseTo(1, 6)
})

it('never prints a bound lower than it is', () => {
  expect([0.010001, 0.01, 0.07, 0, upperBound(4, 4, 0.05)].map(atMost)).toEqual([
    '1.01%',
    '1%',
    '7%',
    '0%',
    '100%',
  ])
})

// From a search of every size with scipy.stats.binom.
it.each([
  [0.01, 0.05, 0, 0.8, 299, 0],
  [0.01, 0.025, 0.002, 0.8, 720, 2],
  [0.05, 0.05, 0.02, 0.9, 311, 9],
])('plans the smallest draw for %f at risk %f', (target, risk, expected, power, size, allowed) => {
  expect(planDraw({ target, risk, expected, power }, 130_000)).toEqual({ size, allowed })
})

it('draws all of a small release, and refuses a goal that is out of reach', () => {
  const goal = goalSchema.parse({})
  expect(planAudit(goal, 250, [])).toMatchObject({ size: 250, allowed: 2, risk: 0 })
  expect(() => planAudit({ ...goal, expected: 0.0099 }, 1e6, [])).toThrow('over 20000 reviews')
  expect(() => planAudit({ ...goal, expected: 0.01 }, 1e6, [])).toThrow('below the target')
})

const ROWS = 600
const goal = goalSchema.parse({ target: 0.1, expected: 0.03 })

/** Audits a release whose first rows are the wrong ones. */
function audit(seed: number, wrongRows: number, plan) {
  const wrong = drawPlaces(seed, ROWS, plan.size).filter((place) => place < wrongRows).length
  const end = { how: 'closed', wrong, unsettled: 0 }
  return resultOf({ end, size: plan.size, population: ROWS, plan })
}

const shareOf = (trials: number, test: (seed: number) => boolean) => {
  const random = seededRandom('coverage')
  return Array.from({ length: trials }).filter(() => test(random.int(0, 2 ** 31))).length / trials
}

it('keeps its confidence and its power', () => {
  const plan = planAudit({ ...goal, last: true }, ROWS, [])
  const missed = shareOf(1000, (seed) => audit(seed, 61, plan).upper < 61 / ROWS)
  expect(missed).toBeLessThan(0.05)
  expect(missed).toBeGreaterThan(0.01)
  expect(shareOf(500, (seed) => audit(seed, 18, plan).passed)).toBeGreaterThan(0.8)
})

it('gives nothing to someone who audits a bad release until it passes', () => {
  const earlier = []
  for (let id = 0; id < 5; id++) earlier.push({ id, plan: planAudit(goal, ROWS, earlier) })
  const passesOnce = (plans) => (seed) =>
    plans.some((plan, at) => audit(seed + at, 61, plan).passed)
  const afresh = Array(5).fill(planAudit({ ...goal, last: true }, ROWS, []))
  expect(shareOf(400, passesOnce(afresh))).toBeGreaterThan(0.1)
  expect(shareOf(400, passesOnce(earlier.map(({ plan }) => plan)))).toBeLessThan(0.05)

  const all = [{ id: 1, plan: afresh[0] }]
  expect(() => planAudit(goal, ROWS, all)).toThrow('a confidence below 95%')
  expect(planAudit({ ...goal, confidence: 0.9 }, ROWS, all).risk).toBeCloseTo(0.025)
})
