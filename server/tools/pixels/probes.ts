import { backgroundOf, inkOf, palette } from './colors'
import { areaOf, heightOf, moved, widthOf } from './raster'
import type { Box, Color, Plane, Raster } from './raster'
import { forEachShape, type Shape } from './shapes'

/** Smaller patches are specks of noise. */
const MIN_SHAPE_PIXELS = 4
const MAX_FINDINGS = 40
/** Neighbouring lines of pixels form one band while their ink differs by less than this share. */
const BAND_STEP = 0.2

export interface Finding {
  box: Box
  /** The share of the box that is ink. */
  ink: number
}

export interface Patch {
  raster: Raster
  box: Box
}

type InkPatch = Patch & { color?: Color | undefined }

function inkCount({ data, width }: Plane, box: Box): number {
  let count = 0
  for (let y = box.top; y < box.bottom; y++) {
    for (let x = box.left; x < box.right; x++) count += data[y * width + x]!
  }
  return count
}

const finding = (ink: Plane, part: Box, origin: Box): Finding => ({
  box: moved(part, origin.left, origin.top),
  ink: inkCount(ink, part) / areaOf(part),
})

function projections({ data, width, height }: Plane) {
  const x = new Uint32Array(width)
  const y = new Uint32Array(height)
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      x[column]! += data[row * width + column]!
      y[row]! += data[row * width + column]!
    }
  }
  return { x, y }
}

export function colors({ raster, box }: Patch) {
  const ink = inkOf(raster, box)
  return {
    background: backgroundOf(raster),
    swatches: palette(raster, box).slice(0, 6),
    ink: inkCount(ink, moved(box, -box.left, -box.top)) / areaOf(box),
  }
}

export function bounds({ raster, box, color }: InkPatch): Finding | null {
  const ink = inkOf(raster, box, color)
  const { x, y } = projections(ink)
  const left = x.findIndex(Boolean)
  if (left < 0) return null
  const top = y.findIndex(Boolean)
  const right = x.findLastIndex(Boolean) + 1
  const bottom = y.findLastIndex(Boolean) + 1
  return finding(ink, { left, top, right, bottom }, box)
}

/** The largest shapes, and how many there are in all. */
export function components({ raster, box, color }: InkPatch) {
  const shapes: Shape[] = []
  forEachShape(inkOf(raster, box, color), (shape) => {
    if (shape.pixels >= MIN_SHAPE_PIXELS) shapes.push(shape)
  })
  const largest = shapes.sort((a, b) => b.pixels - a.pixels).slice(0, MAX_FINDINGS)
  const found = largest.map((shape): Finding => ({
    box: moved(shape, box.left, box.top),
    ink: shape.pixels / areaOf(shape),
  }))
  return { count: shapes.length, found }
}

/** Stretches along an axis that hold an even amount of ink: bars, grid lines, rows of text. */
export function profile({ raster, box, color, axis }: InkPatch & { axis: 'x' | 'y' }) {
  const counts = projections(inkOf(raster, box, color))[axis]
  const across = axis === 'x' ? heightOf(box) : widthOf(box)
  // An axis or a frame adds the same ink to every line, and would join all the bands into one.
  const floor = counts.reduce((least, count) => Math.min(least, count)) + across * 0.03
  const bands: { start: number; end: number; total: number }[] = []
  counts.forEach((count, at) => {
    if (count <= floor && count < across) return
    const last = bands.at(-1)
    const before = counts[at - 1] ?? 0
    if (last?.end === at && Math.abs(count - before) < across * BAND_STEP) {
      last.end++
      last.total += count
    } else bands.push({ start: at, end: at + 1, total: count })
  })
  const found = bands
    .map(({ start, end, total }): Finding => ({
      box:
        axis === 'x'
          ? { ...box, left: box.left + start, right: box.left + end }
          : { ...box, top: box.top + start, bottom: box.top + end },
      ink: total / ((end - start) * across),
    }))
    .sort((a, b) => b.ink - a.ink)
    .slice(0, MAX_FINDINGS)
    .sort((a, b) => a.box.left - b.box.left || a.box.top - b.box.top)
  return { count: bands.length, found }
}

/** Equal cells, row by row. Null when there would be more of them along a side than pixels. */
export function grid(task: InkPatch & { rows: number; columns: number }): Finding[][] | null {
  const { raster, box, color, rows, columns } = task
  if (rows > heightOf(box) || columns > widthOf(box)) return null
  const ink = inkOf(raster, box, color)
  const x = (column: number) => Math.round((column * ink.width) / columns)
  const y = (row: number) => Math.round((row * ink.height) / rows)
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => {
      const cell = { left: x(column), top: y(row), right: x(column + 1), bottom: y(row + 1) }
      return finding(ink, cell, box)
    }),
  )
}
