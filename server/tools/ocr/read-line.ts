import { boxOf, cutPlane, type Box } from '../pixels/raster'
import { recognise } from './engine'
import type { FoundLine } from './find-text'
import { resized } from './resized'
import { accountsForDigits, accountsForMarks, leadingMinus } from './glyph-checks'

/** Out of 100. Any stroke resembles some character, so a lone one needs more. */
const MIN_CONFIDENCE = { word: 80, character: 85 }
/** The height at which a line is read, and the white border round it, in pixels. */
const LINE_HEIGHT = 28
const PADDING = 8

export interface Word {
  text: string
  confidence: number
  box: Box
}

async function allWords(line: FoundLine): Promise<Word[]> {
  const { frame } = line
  // Tesseract doubts any number after a full-width minus, so the sign is read by its shape.
  const minus = leadingMinus(line)
  const start = minus ? minus.right - frame.left : 0
  const picture = cutPlane(line.picture, { ...boxOf(line.picture), left: start })
  const zoom = LINE_HEIGHT / picture.height
  const back = (x: number) =>
    frame.left + start + Math.min(picture.width, Math.max(0, Math.round((x - PADDING) / zoom)))
  const read = await recognise(await resized(picture, zoom, PADDING))
  return read.map(({ text, confidence, bbox }, index) => {
    const signed = minus && index === 0
    const box = { ...frame, left: signed ? frame.left : back(bbox.x0), right: back(bbox.x1) }
    return { text: signed ? `-${text}` : text, confidence, box }
  })
}

/** The words of a line that can be trusted: OCR confirms claims, so silence beats a guess. */
export async function readLine(line: FoundLine): Promise<Word[]> {
  const words = await allWords(line)
  const trusted = words.map(
    ({ text, confidence }) => confidence >= MIN_CONFIDENCE[text.length > 1 ? 'word' : 'character'],
  )
  return words.filter(({ text, box }, index) => {
    // A number beside something unread may be only a part: the 17 of 4x − 17.
    const whole = !/\d/.test(text) || (trusted[index - 1] !== false && trusted[index + 1] !== false)
    const fits = accountsForMarks(text, box, line) && accountsForDigits(text, box, line)
    return trusted[index] && whole && fits && /[\p{L}\d]/u.test(text)
  })
}
