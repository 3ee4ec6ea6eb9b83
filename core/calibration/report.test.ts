import { expect, test } from 'vitest'
import { proportion, reportOn } from './report'

test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])('the Wilson interval of %i in %i', (count, of, low, high) => {
  expect(proportion(count, of)).toMatchObject({
    low: expect.closeTo(low, 4),
    high: expect.closeTo(high, 4),
  })
})

test('wrong accepts are a share of the accepted, and accuracy counts rejected answers too', () => {
  const trial = (accepted, right, ms) => ({
    answer: '1',
    accepted,
    right,
    calls: 4,
    tokens: 100,
    cost: 0.5,
    ms,
  })
  const report = reportOn('full', [
    trial(true, true, 1),
    trial(true, false, 9),
    trial(false, true, 2),
  ])
  expect(report).toMatchObject({
    accuracy: { count: 2, of: 3 },
    yield: { count: 2, of: 3 },
    wrongAccepts: { count: 1, of: 2 },
    cost: 0.5,
    ms: 2,
  })
})
