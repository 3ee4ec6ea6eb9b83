import { heightOf, joined, widthOf, type Box } from '../pixels/raster'

const MIN_LETTER_HEIGHT = 5

/** A patch of ink small enough to be a letter, or part of one. */
export interface Glyph extends Box {
  /** Filled from side to side, as a dot, a dash or a bare stroke is. */
  solid: boolean
}

export interface TextLine {
  box: Box
  /** Its letters, and the points, signs and accents that go with them. */
  glyphs: Glyph[]
}

export const gapBetween = (a: Box, b: Box) => Math.max(a.left, b.left) - Math.min(a.right, b.right)
const sharedHeight = (a: Box, b: Box) => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top)

/** Dots and legend keys are solid, and no letter is both solid and wide. */
const isLetter = (glyph: Glyph) =>
  heightOf(glyph) >= MIN_LETTER_HEIGHT && !(glyph.solid && widthOf(glyph) > 0.7 * heightOf(glyph))

function continues(line: Box, letter: Box): boolean {
  const taller = Math.max(heightOf(line), heightOf(letter))
  const shorter = Math.min(heightOf(line), heightOf(letter))
  return (
    gapBetween(line, letter) <= taller &&
    sharedHeight(line, letter) >= shorter / 2 &&
    taller <= 3 * shorter
  )
}

function belongsTo(line: Box, bit: Box): boolean {
  const height = heightOf(line)
  const gap = gapBetween(line, bit)
  return (
    heightOf(bit) <= 0.7 * height &&
    widthOf(bit) <= 1.3 * height &&
    gap <= 0.7 * height &&
    sharedHeight(line, bit) >= (gap < 0 ? -0.25 * height : 0)
  )
}

/** Gathers glyphs into level lines. */
export function textLines(glyphs: readonly Glyph[]): TextLine[] {
  const lines: TextLine[] = []
  const add = (line: TextLine, glyph: Glyph) => {
    line.box = joined(line.box, glyph)
    line.glyphs.push(glyph)
  }
  const ordered = glyphs.toSorted((a, b) => a.left - b.left)
  for (const letter of ordered.filter(isLetter)) {
    const line = lines.findLast(({ box }) => continues(box, letter))
    if (line) add(line, letter)
    else lines.push({ box: letter, glyphs: [letter] })
  }
  // From the right, so that the minus of "-.5" finds the line that its point has joined.
  for (const bit of ordered.filter((glyph) => !isLetter(glyph)).reverse()) {
    const line = lines.find(({ box }) => belongsTo(box, bit))
    if (line) add(line, bit)
  }
  // Bare strokes are ticks and dashes, which would be read as 1.
  return lines.filter((line) => line.glyphs.some((glyph) => isLetter(glyph) && !glyph.solid))
}
