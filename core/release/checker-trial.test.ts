import fc from 'fast-check'
import { expect, it } from 'vitest'
import { checkerFlaw, nearMisses } from './checker-trial'

it.each([
  ['7', { kind: 'number' }],
  ['-0.05', { kind: 'number' }],
  ['2.53', { kind: 'number', decimals: 1 }],
  ['120', { kind: 'number', tolerance: { relative: 0.05 } }],
  ['12 cm^2', { kind: 'number' }],
  ['\\frac{3}{4}', { kind: 'fraction' }],
  ['\\pi', { kind: 'expression' }],
  ['x_1 = 5', { kind: 'expression' }],
  ['y = x', { kind: 'equation' }],
  ['(1, 2)', { kind: 'coordinate' }],
  ['red, blue', { kind: 'list' }],
  ['no', { kind: 'boolean' }],
  ['[100, 100, 200, 200]', { kind: 'region' }],
  ['north', { kind: 'category' }],
  ['B', { kind: 'choice', choices: ['1', '2'] }],
  ['w = 3, h = 4', { kind: 'assertion', assertions: ['w * h = 12'] }],
])('passes %s under %j', (label, contract) => {
  expect(checkerFlaw(label, contract)).toBeNull()
})

it.each([
  ['7', { kind: 'number', tolerance: { absolute: 100 } }, 'also passes'],
  ['7', { kind: 'assertion', assertions: ['answer > 0'] }, 'also passes'],
  ['A', { kind: 'choice', choices: ['the only one'] }, 'also passes'],
  ['[100, 100, 200, 200]', { kind: 'region', minOverlap: 0.01 }, 'also passes'],
  ['7', { kind: 'assertion', assertions: ['answer < 0'] }, 'its own checker'],
  ['seven or so apples and pears', { kind: 'number' }, 'its own checker'],
  ['It grows', { kind: 'rationale' }, 'No checker'],
])('refuses %s under %j', (label, contract, reason) => {
  expect(checkerFlaw(label, contract)).toContain(reason)
})

it('misses a decimal by one in its last place, and no exact checker lets that through', () => {
  expect(nearMisses('0.099', { kind: 'number' })).toEqual(['0.100'])
  const decimals = fc.tuple(fc.integer(), fc.nat(4)).map(([n, at]) => (n / 10 ** at).toFixed(at))
  fc.assert(
    fc.property(decimals, (label) => checkerFlaw(label, { kind: 'number' }) === null),
    { seed: 1 },
  )
})
