import { areaOf, cutPlane, greatestOf, grown, heightOf, mapPlane, widthOf } from '../pixels/raster'
import type { Box, Plane } from '../pixels/raster'
import { forEachShape, type Shape } from '../pixels/shapes'
import { mayHaveLostLetter } from './lost-letters'
import { strokesOf, withoutGridLines } from './strokes'
import { textLines, type Glyph, type TextLine } from './text-lines'

/** In grey levels. */
const MIN_CONTRAST = 40
/** More than a page of text has: the region is a photograph or noise. */
const MAX_GLYPHS = 3000

export interface FoundLine extends TextLine {
  /** Where `picture` lies. */
  frame: Box
  /** The line alone, black on white. */
  picture: Plane
}

/** Small letters run together into a shape as wide as a word, which has more ink than a line. */
function couldBeText(shape: Shape, maxHeight: number): boolean {
  const [width, height] = [widthOf(shape), heightOf(shape)]
  if (height > maxHeight) return false
  return width < maxHeight / 2 || (width <= 10 * height && shape.pixels > 2.5 * width)
}

/** Whether a shape is full, and dark all through its middle, where a bold letter has holes. */
function isSolid(strokes: Plane, shape: Shape): boolean {
  if (shape.pixels < 0.74 * areaOf(shape)) return false
  const { left, top, right, bottom } = shape
  const x = Math.floor(widthOf(shape) / 3.5)
  const y = Math.floor(heightOf(shape) / 5)
  const middle = cutPlane(strokes, {
    left: left + x,
    top: top + y,
    right: right - x,
    bottom: bottom - y,
  })
  const faint = greatestOf(middle) / 3
  return middle.data.every((value) => value >= faint)
}

/** The holes and gaps in light letters also look like dark strokes, but lie in no lighter field. */
function standsOut(grey: Plane, box: Box): boolean {
  const around = cutPlane(grey, grown(box, Math.ceil(heightOf(box) / 2), grey)).data.sort()
  const darkest = cutPlane(grey, box).data.reduce((a, b) => Math.min(a, b))
  return around[around.length >> 1]! - darkest >= MIN_CONTRAST
}

function lift(line: TextLine, strokes: Plane, drawing: Plane): FoundLine {
  const frame = grown(line.box, 1, strokes)
  const foreign = cutPlane(drawing, frame).data
  const own = mapPlane(cutPlane(strokes, frame), (value, at) => (foreign[at] ? 0 : value))
  const darkest = greatestOf(own)
  return { ...line, frame, picture: mapPlane(own, (value) => 255 - (value * 255) / darkest) }
}

/** Whether there is any fill for dark text to stand on. Most pages have none once inverted. */
function hasField({ data, width }: Plane, box: Box): boolean {
  const isField = (at: number) => data[at]! >= 1.5 * MIN_CONTRAST
  const side = 5
  const corners = [0, side, side * width, side * width + side, 2 * width + 3]
  for (let y = box.top; y < box.bottom - side; y += 2) {
    for (let x = box.left; x < box.right - side; x += 2) {
      const at = y * width + x
      if (isField(at) && corners.every((offset) => isField(at + offset))) return true
    }
  }
  return false
}

/** Whether any word of a line could have its middle in `focus`. */
function crosses(line: Box, focus: Box): boolean {
  const level = (line.top + line.bottom) / 2
  return (
    line.left < focus.right &&
    line.right > focus.left &&
    level >= focus.top &&
    level <= focus.bottom
  )
}

/**
 * Finds the lines of dark text that cross `focus`, and lifts each off the drawing around it.
 * Tesseract's own layout analysis expects pages, and takes axes and arcs for letters.
 */
export function findText(grey: Plane, focus: Box, maxHeight: number): FoundLine[] {
  if (!hasField(grey, grown(focus, 4, grey))) return []
  const allStrokes = strokesOf(grey, Math.ceil(maxHeight / 12))
  const contrast = greatestOf(cutPlane(allStrokes, focus))
  if (contrast < MIN_CONTRAST) return []
  const strokes = withoutGridLines(allStrokes, Math.ceil(maxHeight / 2), contrast * 0.6)
  const threshold = Math.max(MIN_CONTRAST, contrast * 0.3)
  const ink = mapPlane(strokes, (value) => Number(value >= threshold))

  const glyphs: Glyph[] = []
  const drawing = { ...ink, data: new Uint8Array(ink.data.length) }
  forEachShape(ink, (shape, positions) => {
    if (glyphs.length > MAX_GLYPHS) return
    if (couldBeText(shape, maxHeight)) glyphs.push({ ...shape, solid: isSolid(strokes, shape) })
    else for (const at of positions) drawing.data[at] = 1
  })
  if (glyphs.length > MAX_GLYPHS) return []

  return textLines(glyphs)
    .filter(
      ({ box }) => crosses(box, focus) && standsOut(grey, box) && !mayHaveLostLetter(ink, box),
    )
    .map((line) => lift(line, strokes, drawing))
}
