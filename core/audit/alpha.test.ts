import { expect, it } from 'vitest'
import { agreementOf } from './alpha'

const unitsOf = (...observers: string[]) =>
  [...observers[0]].map((_, at) => observers.map((row) => row[at]).filter((value) => value !== '.'))

// The worked examples of Krippendorff, "Computing Krippendorff's Alpha-Reliability", 2011.
it.each([
  [0.095, ['0100000010', '1110010000']],
  [0.743, ['123321412...', '1233224125.3', '.3332342251.', '12332441251.']],
])('gives the published %f', (alpha, observers) => {
  expect(agreementOf(unitsOf(...observers)).alpha).toBeCloseTo(alpha, 3)
})

it('gives no figure without variation', () => {
  expect(agreementOf(unitsOf('aa', 'a.'))).toEqual({ samples: 1, agreed: 1, alpha: null })
  expect(agreementOf([]).alpha).toBeNull()
})
