import sharp from 'sharp'
import { describe, expect, it } from 'vitest'
import { toRegion, withMargin } from '@/core/trace/region'
import { cropImage } from '@/server/images/crop'
import { Canvas } from './drawing/canvas'
import { outlineOf } from './drawing/lettering'
import { figuresIn, imageOf } from './figure-image'
import { figureOf, kinds } from './figures/kinds'
import { regionOf } from './model/call'
import { range } from './numbers'
import { practiceSeeds } from './seeds'

async function draw(count, seed) {
  const seeds = []
  for await (const item of practiceSeeds({ count, seed })) seeds.push(item)
  return seeds
}

const figuresOf = (name, count) =>
  range(1, count).map((n) =>
    figureOf(kinds.findIndex((kind) => kind.name === name) + n * kinds.length),
  )

async function pixelsOf(figure) {
  const { data, info } = await sharp(await imageOf(figure))
    .raw()
    .toBuffer({ resolveWithObject: true })
  return (x, y) => [
    ...data.subarray((Math.round(y) * info.width + Math.round(x)) * 3).subarray(0, 3),
  ]
}

describe('practice seeds', () => {
  it('are opaque PNGs of each kind in turn, and a larger count extends a smaller one', async () => {
    const seeds = await draw(kinds.length + 1, 5)
    expect(seeds.map(({ topic }) => topic)).toEqual([...kinds, kinds[0]].map(({ name }) => name))
    expect(await draw(3, 5)).toEqual(seeds.slice(0, 3))
    for (const { image } of seeds) {
      expect(await sharp(image).metadata()).toMatchObject({ format: 'png', hasAlpha: false })
    }
  })

  it('share no figure between nearby seeds', async () => {
    const seeds = (
      await Promise.all([-1, 0, 1, 2, 2 ** 32 + 1].map((seed) => draw(3, seed)))
    ).flat()
    expect(new Set(seeds.map(({ sourceId }) => sourceId)).size).toBe(15)
  })

  it('differ to the eye over thousands, and not only in their watermark', () => {
    const drawings = range(1, 2000).map((id) => figureOf(id).canvas.toSvg())
    expect(new Set(drawings).size).toBe(2000)
  })
})

describe("a fact's box", () => {
  it.each([
    'bar chart',
    'line chart',
    'table',
    'angles',
    'triangle',
    'Venn diagram',
    'weighted graph',
  ])('holds its value in writing: %s', (name) => {
    for (const { canvas, facts } of figuresOf(name, 10)) {
      const texts = [
        ...canvas.toSvg().matchAll(/matrix\((?:\S+ ){4}(\S+) (\S+)\)" fill="\S+" d="([^"]+)"/g),
      ]
      for (const { box, value } of facts) {
        const inside = texts.filter(
          ([, x, y]) => x > box.left && x < box.right && y > box.top && y < box.bottom,
        )
        const spellings = ['', '°', ' cm', ' mm', ' m'].flatMap((unit) =>
          [400, 600].map((weight) => outlineOf(value + unit, weight).path),
        )
        expect(inside.filter(([, , , path]) => spellings.includes(path))).toHaveLength(1)
      }
    }
  })

  it('holds that many shaded squares in a grid', async () => {
    for (const figure of figuresOf('grid', 5)) {
      const pixel = await pixelsOf(figure)
      const columns = Number(/(\d+) columns/.exec(figure.caption)[1])
      for (const { box, value } of figure.facts) {
        const centres = range(1, columns).map((n) =>
          pixel(
            box.left + ((box.right - box.left) * (n - 0.5)) / columns,
            (box.top + box.bottom) / 2,
          ),
        )
        expect(centres.filter((colour) => Math.min(...colour) < 200)).toHaveLength(value)
      }
    }
  })

  it('runs from a marked point to its number on an axis', async () => {
    for (const figure of figuresOf('function plot', 5)) {
      const pixel = await pixelsOf(figure)
      for (const point of ['a', 'b', 'v']) {
        const [x, y] = ['x', 'y'].map(
          (axis) => figure.facts.find(({ name }) => name === point + axis).box,
        )
        expect(Math.max(...pixel((x.left + x.right) / 2, (y.top + y.bottom) / 2))).toBeLessThan(70)
      }
    }
  })
})

describe('a canvas is untidy', () => {
  it.each([
    ['when text is clipped', (canvas) => canvas.text('Edge', { x: 195, y: 30 })],
    ['when texts overlap', (canvas) => canvas.text('Other', { x: 110, y: 104 })],
    [
      'when a line crosses text',
      (canvas) =>
        canvas.line(
          [
            { x: 0, y: 0 },
            { x: 200, y: 200 },
          ],
          {},
        ),
    ],
  ])('%s', (_, spoil) => {
    const canvas = new Canvas(200, 200)
    canvas.text('Label', { x: 100, y: 100 })
    expect(canvas.isTidy()).toBe(true)
    spoil(canvas)
    expect(canvas.isTidy()).toBe(false)
  })
})

describe('the watermark', () => {
  it('names the figure from every cited crop, with and without a margin', async () => {
    for (const id of range(1, 2 * kinds.length).map((n) => 2 ** 32 - n)) {
      const figure = figureOf(id)
      const bytes = await imageOf(figure)
      expect(await figuresIn(bytes)).toMatchObject([{ figure: { id }, whole: true }])
      const image = { hash: '', width: figure.canvas.width, height: figure.canvas.height }
      for (const fact of figure.facts) {
        const region = toRegion(regionOf(fact, figure), [image])
        for (const cut of [region, withMargin(region, image, 0.08)]) {
          const found = await figuresIn(await cropImage(bytes, cut))
          expect(
            found.map((source) => source.figure.id),
            fact.what,
          ).toContain(id)
        }
      }
    }
  })

  it('is found in no other image', async () => {
    const create = { width: 680, height: 500, channels: 3, background: 'white' }
    const others = [
      sharp({ create }).png(),
      sharp(Buffer.from(figureOf(1).canvas.toSvg())).png(),
      sharp(await imageOf(figureOf(1))).jpeg(),
    ]
    for (const other of others) expect(await figuresIn(await other.toBuffer())).toEqual([])
    expect(await figuresIn(Buffer.from('no image'))).toEqual([])
  })
})
