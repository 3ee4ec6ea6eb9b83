import { expect, test } from 'vitest'
import { busyShares, longestSequence } from './calls'

const call = (sample, start, end) => ({ sample, start, end, textBytes: 0 })

test('calls that overlap count once in a sequence', () => {
  const paired = [call('a', 0, 10), call('a', 1, 11), call('a', 12, 22), call('a', 21, 31)]
  expect(longestSequence(paired)).toBe(2)
  expect(longestSequence([...paired, call('a', 22, 32)])).toBe(3)
})

test('idle slots count during the ramp-up, and the tail is told apart', () => {
  const calls = [call('a', 0, 10), call('a', 5, 15), call('b', 10, 20), call('b', 30, 40)]
  expect(busyShares(calls, 2)).toEqual({ whileWorkWaits: 0.75, withTail: 0.5 })
})
