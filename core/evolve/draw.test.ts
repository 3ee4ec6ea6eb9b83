import { expect, test } from 'vitest'
import { seededRandom } from '@/core/random'
import { chancesOf, drawOperators, FLOOR } from './draw'
import { mixSchema, operatorsFor } from './mix'

const pool = operatorsFor({ route: 'chart', topic: 'Analysis' }, mixSchema.parse({}), [])
const usual = chancesOf(pool)
const gainOf = (id, yields) => {
  const index = pool.findIndex((operator) => operator.id === id)
  return chancesOf(pool, yields)[index] / usual[index]
}

test('a seed’s candidates differ in skill, and repeat an operator only when none is left', () => {
  for (let seed = 0; seed < 30; seed++) {
    const drawn = drawOperators(pool, 8, seededRandom(seed))
    expect(new Set(drawn.map(({ skill }) => skill)).size).toBe(8)
  }
  const few = drawOperators(pool.slice(0, 2), 3, seededRandom(1))
  expect([few.length, new Set(few.slice(0, 2)).size]).toEqual([3, 2])
})

test('with no record, the adaptive mix is the usual one', () => {
  chancesOf(pool, {}).forEach((chance, index) => expect(chance).toBeCloseTo(usual[index], 10))
})

test('an untried operator gains from its skill and its contract, and one lucky try moves little', () => {
  const yields = {
    'chart/rate/number': { tried: 20, paid: 18 },
    'chart/constraint/choice': { tried: 20, paid: 1 },
  }
  expect(gainOf('chart/rate/fraction', yields)).toBeGreaterThan(1.3)
  expect(gainOf('chart/extrema/choice', yields)).toBeLessThan(0.6)
  expect(gainOf('chart/rate/number', { 'chart/rate/number': { tried: 1, paid: 1 } })).toBeLessThan(
    1.3,
  )
})

test('a run shifts toward the skill that pays, and the floor keeps every other in play', () => {
  const random = seededRandom('adaptive')
  const yields = {}
  const drawn = Array.from({ length: 1000 }, () => {
    const [{ id, skill }] = drawOperators(pool, 1, random, yields)
    const tally = (yields[id] ??= { tried: 0, paid: 0 })
    tally.tried++
    if (random.chance(skill === 'rate' ? 0.8 : 0.1)) tally.paid++
    return skill
  })
  const late = drawn.slice(500)
  const usualShare = pool.reduce((sum, { skill }, i) => sum + (skill === 'rate' ? usual[i] : 0), 0)
  const share = late.filter((skill) => skill === 'rate').length / late.length
  expect(usualShare).toBeLessThan(0.1)
  expect(share).toBeGreaterThan(0.5)
  expect(share).toBeLessThan(0.8)
  expect(new Set(late)).toEqual(new Set(pool.map(({ skill }) => skill)))
  chancesOf(pool, yields).forEach((chance, i) =>
    expect(chance).toBeGreaterThanOrEqual(FLOOR * usual[i]),
  )
})
