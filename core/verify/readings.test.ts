import { expect, test } from 'vitest'
import { judgeReading, ocrConfirms, roundsTo } from './readings'

test.each([
  ['42', '42.0', 'confirmed'],
  ['42', '42%', 'confirmed'],
  ['$1,200', '1200', 'confirmed'],
  ['Blue', 'blue', 'confirmed'],
  ['42', '47', 'contradicted'],
  ['-3', '3', 'contradicted'],
  ['blue', 'red', 'contradicted'],
  ['right angle', 'a small square', 'unconfirmed'],
  ['42', null, 'unconfirmed'],
])('a claim of %s, read as %s, is %s', (claimed, read, status) => {
  expect(judgeReading(claimed, read)).toBe(status)
})

test.each([
  ['42', ['42'], true],
  ['42', ['March', '42'], true],
  ['New York', ['New', 'York'], true],
  ['42', ['17', '42'], false],
  ['42', ['420'], false],
  ['March', ['March', 'April'], false],
  ['42', [], false],
])('OCR confirms %s from %j: %s', (claimed, words, confirms) => {
  expect(ocrConfirms(claimed, words)).toBe(confirms)
})

test.each([
  [1.33, 1.3, true],
  [1.36, 1.3, false],
  [1.3, 1.33, false],
  [6.4, 6, false],
  [6, 6, true],
])('a quantity of %d against a reading of %d', (value, reading, fits) => {
  expect(roundsTo(value, reading)).toBe(fits)
})
