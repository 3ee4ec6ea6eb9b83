import { expect, test } from 'vitest'
import { compare, mostAtOnce, repeats } from './tally'

test('a missing row is lost, and a second copy is doubled', () => {
  expect(compare(['a', 'b', 'c', 'c'], ['a', 'a', 'c', 'c'])).toEqual({ lost: 1, doubled: 1 })
})

test('only a call that was in flight at the kill may be repeated', () => {
  const call = (request, start) => ({ request, start, end: start + 100 })
  const undisturbed = [call('early', 0), call('late', 0), call('twin', 0), call('twin', 0)]
  const before = [call('early', 0), call('twin', 0), call('late', 4950)]
  const after = [call('early', 9000), call('late', 9000), call('twin', 9000)]
  expect(repeats(undisturbed, [...before, ...after], 5000)).toEqual({
    repeatedInFlight: 1,
    boughtAgain: 1,
  })
})

test('calls count as at once only while they overlap', () => {
  const calls = [0, 50, 100, 120, 130].map((start) => ({ start, end: start + 100 }))
  expect(mostAtOnce(calls)).toBe(4)
})
