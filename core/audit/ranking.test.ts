import { expect, it } from 'vitest'
import { finalAnswerOf } from '@/core/verify/final-answer'
import { lookUpTrace, NUMBER } from '@/test/traces'
import { fitChance, nextBatch, randomReviews } from './ranking'
import { bitOf, patternOf, signsIn } from './signs'

const many = (length, pattern, isWrong) =>
  Array.from({ length }, () => ({ id: 0, pattern, isWrong }))

it.each([
  [{}, []],
  [{ solvers: [0.9, 0.9, 0.9], answers: ['7', '8'] }, ['dissent']],
  [{ verifier: 0.8, status: 'unconfirmed' }, ['unsure', 'unconfirmed']],
])('reads the signs of %j', (trace, found) => {
  const events = lookUpTrace(trace)
  expect(signsIn(patternOf(events, finalAnswerOf(events, NUMBER)))).toEqual(found)
})

it('lets verdicts overturn its starting weights', () => {
  const [dissent, unsure] = [bitOf('dissent'), bitOf('unsure')]
  expect(fitChance([])(dissent)).toBeGreaterThan(fitChance([])(unsure))
  const chanceOf = fitChance([
    ...many(500, dissent, false),
    ...many(200, unsure, false),
    ...many(300, unsure, true),
  ])
  expect(chanceOf(dissent)).toBeLessThan(0.02)
  expect(chanceOf(unsure)).toBeCloseTo(0.6, 1)
})

it('mixes a random share into each batch, and takes the base rate from that alone', () => {
  const suspects = [
    ...many(1, 0, true),
    ...many(3, 0, false),
    ...many(100, 0, null),
    ...many(60, bitOf('dissent'), null),
    ...many(20, bitOf('dissent'), true),
  ]
  expect(nextBatch(suspects).map(({ signs, isRandom }) => `${signs} ${isRandom}`)).toEqual([
    ...Array(40).fill('dissent false'),
    ...Array(10).fill(' true'),
  ])
  expect(randomReviews(suspects)).toEqual({ reviews: 4, wrong: 1 })
})
