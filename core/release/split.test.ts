import { createHash } from 'node:crypto'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { Groups } from './split'

const image = (id: number) => ({ hash: createHash('sha256').update(`${id}`).digest('hex') })

function sidesOf(rows, share: number) {
  const groups = new Groups()
  for (const row of rows) groups.add(row)
  return rows.map(groups.split(share))
}

const apart = (count: number) =>
  Array.from({ length: count }, (_, at) => ({ seedId: at + 1, images: [image(at)] }))
const held = (sides: string[]) => sides.flatMap((side, at) => (side === 'validation' ? at : []))

it('never parts rows that share a seed or an image', () => {
  const seed = fc.tuple(fc.array(fc.nat(150), { maxLength: 3 }), fc.integer({ min: 1, max: 3 }))
  const property = fc.property(fc.array(seed, { maxLength: 80, size: 'max' }), (seeds) => {
    const rows = seeds.flatMap(([ids, samples], at) =>
      Array(samples).fill({ seedId: at + 1, images: ids.map(image) }),
    )
    const sides = sidesOf(rows, 0.2)
    const keysOn = (side) =>
      rows
        .filter((_, at) => sides[at] === side)
        .flatMap((row) => [row.seedId, ...row.images.map(({ hash }) => hash)])
    const training = new Set(keysOn('train'))
    expect(keysOn('validation').filter((key) => training.has(key))).toEqual([])
    expect(held(sides).length).toBeLessThanOrEqual(rows.length / 4)
  })
  fc.assert(property, { seed: 1 })
})

it('holds out its share rounded down, so five rows all train', () => {
  expect([5, 19, 20, 1000].map((rows) => held(sidesOf(apart(rows), 0.05)).length)).toEqual([
    0, 0, 1, 50,
  ])
})

it('holds out one seed where each is larger than the share', () => {
  const rows = apart(8).flatMap((row) => Array(5).fill(row))
  expect(held(sidesOf(rows, 0.05))).toHaveLength(5)
})

it('keeps most of the validation rows as a dataset grows', () => {
  const later = new Set(held(sidesOf(apart(4000), 0.05)))
  expect(held(sidesOf(apart(2000), 0.05)).filter((at) => later.has(at)).length).toBeGreaterThan(85)
})
