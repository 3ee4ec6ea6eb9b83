import { expect, test } from 'vitest'
import { withoutClaim } from './reader'

test.each([
  ['the label 42 above bar 142', '42', 'the label … above bar 142'],
  ['the Red bar', 'red', 'the … bar'],
  ['whether it rises or falls', 'rises', 'whether it rises or falls'],
  ['whether it rises or falls', 'falls', 'whether it rises or falls'],
  ['is it left, middle, or right', 'left', 'is it left, middle, or right'],
  ['the price, $4.50 (each)', '$4.50', 'the price, … (each)'],
])('the note “%s” does not give away %s', (what, claimed, shown) => {
  expect(withoutClaim({ what, claimed })).toBe(shown)
})
