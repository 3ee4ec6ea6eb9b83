import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  boxOf,
  centreOf,
  FITTED,
  layOut,
  nudged,
  regionBetween,
  zoomAt,
  panned,
} from './figure-geometry'

const stage = { width: 640, height: 520 }

test('images keep their shape, stay on the stage and never overlap', () => {
  const side = fc.integer({ min: 1, max: 5000 })
  const sizes = fc.array(fc.record({ width: side, height: side }), { minLength: 1, maxLength: 9 })
  fc.assert(
    fc.property(sizes, (images) => {
      const placed = layOut(images, stage)
      placed.forEach((a, index) => {
        expect(a.width / images[index].width).toBeCloseTo(a.height / images[index].height)
        const room = [a.x, a.y, stage.width - a.x - a.width, stage.height - a.y - a.height]
        expect(Math.min(...room)).toBeGreaterThanOrEqual(0)
        for (const b of placed.slice(index + 1)) {
          expect(b.x >= a.x + a.width || b.y >= a.y + a.height).toBe(true)
        }
      })
    }),
    { seed: 1 },
  )
})

test('a box lies on its own image', () => {
  const images = ['a', 'b'].map((hash) => ({ hash, width: 1200, height: 440 }))
  const region = { image: 'b', left: 600, top: 0, right: 1200, bottom: 220 }
  expect(boxOf(region, layOut(images, stage))).toEqual({ x: 320, y: 280, width: 300, height: 110 })
})

test('zooming keeps the point under the pointer still, and stops at the fit', () => {
  const zoomed = zoomAt(FITTED, { x: 100, y: 50 }, 3)
  expect([zoomed.x + 100 * zoomed.zoom, zoomed.y + 50 * zoomed.zoom]).toEqual([100, 50])
  expect(zoomAt(zoomed, { x: 0, y: 0 }, 0.1)).toBe(FITTED)
})

test('however it is dragged and nudged, a drawn box stays on an image and has an area', () => {
  const side = fc.integer({ min: 1, max: 3000 })
  const sizes = fc.array(fc.record({ width: side, height: side }), { minLength: 1, maxLength: 3 })
  const along = fc.integer({ min: -50, max: 700 })
  const point = fc.record({ x: along, y: along })
  const by = fc.constantFrom({ x: 1, y: 0 }, { x: -1, y: 0 }, { x: 0, y: 1 }, { x: 0, y: -1 })
  const keys = fc.array(fc.tuple(by, fc.boolean()), { maxLength: 40, size: 'max' })
  fc.assert(
    fc.property(sizes, point, point, keys, (sized, from, to, pressed) => {
      const images = sized.map((size, index) => ({ ...size, hash: `${index}` }))
      const first = regionBetween(from, to, layOut(images, stage)) ?? centreOf(images[0])
      const box = pressed.reduce((box, [by, resizes]) => nudged(box, by, resizes, images), first)
      const { width, height } = images[box.image]
      expect(0 <= box.left && box.left < box.right && box.right <= width).toBe(true)
      expect(0 <= box.top && box.top < box.bottom && box.bottom <= height).toBe(true)
    }),
    { seed: 1 },
  )
})

test('arrows pan a zoomed figure as far as its edge, and no further', () => {
  const size = { width: 300, height: 150 }
  const once = panned({ x: -150, y: -75, zoom: 2 }, { x: 1, y: 0 }, size)
  expect(once).toEqual({ x: -250, y: -75, zoom: 2 })
  expect(panned(once, { x: 1, y: 0 }, size).x).toBe(-300)
})
