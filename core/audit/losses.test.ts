import { expect, it } from 'vitest'
import { lossesOf } from './losses'

const rows = (length, isRight) =>
  Array.from({ length }, () => ({ failedChecks: ['verify'], isRight }))
const lost = (population, drawn) => lossesOf({ population, stopped: {} }, drawn)[0].lost

it("gives Clopper and Pearson's interval, 0.0866 to 0.4910 for 5 in 20", () => {
  expect(lost(10_000, [...rows(5, true), ...rows(15, false)])).toEqual({
    estimate: 2500,
    low: 865,
    high: 4911,
  })
})

it('does not take the rows that matched for the whole draw', () => {
  expect(lost(10_000, [...rows(5, true), ...rows(15, null)])).toEqual({
    estimate: 2500,
    low: 865,
    high: 10_000,
  })
})

it('is exact where every reject was drawn, and silent where none was', () => {
  const drawn = [...rows(5, true), ...rows(15, false)]
  expect(
    lossesOf({ population: 20, stopped: { program: 3 } }, drawn).map(({ lost }) => lost),
  ).toEqual([{ estimate: 5, low: 5, high: 5 }, null])
})
