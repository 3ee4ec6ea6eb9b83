import { heightOf, widthOf, type Box } from '../pixels/raster'
import { gapBetween, type Glyph, type TextLine } from './text-lines'

/** What a reading must contain if a small mark stands at that level of the line. */
const SIGNS = {
  raised: /[°%*^'"‘’“”]/,
  middle: /[-–—=:+~·÷]/,
  low: /[.,:;%_]/,
}

function levelOf(glyph: Glyph, line: Box): keyof typeof SIGNS | null {
  const height = heightOf(line)
  const top = (glyph.top - line.top) / height
  const bottom = (glyph.bottom - line.top) / height
  if (top > 0.2 && bottom < 0.85 && widthOf(glyph) >= 1.5 * heightOf(glyph)) return 'middle'
  if (top < 0.15 && bottom < 0.68) return 'raised'
  return top > 0.6 ? 'low' : null
}

/**
 * Whether the reading of a number accounts for the small marks round it. Tesseract is sure of
 * itself when it reads 5² as 52, -17 as 17 and 37.5 as 375.
 */
export function accountsForMarks(text: string, word: Box, { box, glyphs }: TextLine): boolean {
  const alone = (glyph: Glyph) =>
    glyphs.every((other) => other === glyph || gapBetween(glyph, other) > -widthOf(glyph) / 2)
  return (
    !/\d/.test(text) ||
    glyphs.every((glyph) => {
      const level = levelOf(glyph, box)
      const near = gapBetween(glyph, word) <= heightOf(box) / 4
      return !level || !near || !alone(glyph) || SIGNS[level].test(text)
    })
  )
}

/** The minus that begins a line, if one does. */
export function leadingMinus({ box, glyphs }: TextLine): Glyph | undefined {
  const [first, second] = glyphs.toSorted((a, b) => a.left - b.left)
  if (!first || !second || levelOf(first, box) !== 'middle') return undefined
  const gap = gapBetween(first, second)
  return gap >= 0 && gap <= heightOf(box) / 2 ? first : undefined
}

/** The narrowest that a digit gets, as a share of its height, when it runs into its neighbour. */
const DIGIT_WIDTH = 0.45

/** Whether a number has as many digits as the line has there. Tesseract reads 113 as 13. */
export function accountsForDigits(text: string, word: Box, { box, glyphs }: TextLine): boolean {
  if (!/^[-$\d.,°]+$/.test(text)) return true
  const digits = text.replace(/[-.,°]/g, '').length
  const tall = glyphs.filter(
    (glyph) =>
      heightOf(glyph) > 0.6 * heightOf(box) && gapBetween(glyph, word) <= -widthOf(glyph) / 2,
  )
  const room = (glyph: Glyph) =>
    Math.max(1, Math.floor(widthOf(glyph) / heightOf(glyph) / DIGIT_WIDTH))
  return digits >= tall.length && digits <= tall.reduce((sum, glyph) => sum + room(glyph), 0)
}
