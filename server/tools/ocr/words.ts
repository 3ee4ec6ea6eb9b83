import type { Patch } from '../pixels/probes'
import { grown, heightOf, mapPixels, moved, rescaled } from '../pixels/raster'
import type { Box } from '../pixels/raster'
import { findText, type FoundLine } from './find-text'
import { readLine, type Word } from './read-line'
import { resized } from './resized'
import { inverted } from './strokes'

/** A larger region is searched at this size. */
const MAX_SEARCHED_PIXELS = 1_000_000
/** Lines are read this many of their heights along at most: about a hundred characters. */
const MAX_LINE_LENGTH = 60

const middleOf = (box: Box) => ({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 })

function holdsMiddle(outer: Box, inner: Box): boolean {
  const { x, y } = middleOf(inner)
  return x >= outer.left && x <= outer.right && y >= outer.top && y <= outer.bottom
}

/** The lines nearest to the middle of `focus`, row by row. */
function chosenLines(lines: FoundLine[], focus: Box, limit: number): FoundLine[] {
  const middle = middleOf(focus)
  const distance = ({ box }: FoundLine) =>
    Math.hypot(middleOf(box).x - middle.x, middleOf(box).y - middle.y)
  const nearest = lines.toSorted((a, b) => distance(a) - distance(b)).slice(0, limit)
  const rows: FoundLine[][] = []
  for (const line of nearest.sort((a, b) => a.box.top - b.box.top)) {
    const row = rows.at(-1)
    if (row && middleOf(line.box).y < row[0]!.box.bottom) row.push(line)
    else rows.push([line])
  }
  return rows.flatMap((row) => row.sort((a, b) => a.box.left - b.box.left))
}

/** The words whose middle lies in the box, read whole even where the box cuts them. */
export async function words({ raster, box, maxLines }: Patch & { maxLines: number }) {
  const tallest = Math.min(Math.max(raster.width, raster.height) / 8, heightOf(box) * 1.5)
  const maxHeight = Math.ceil(Math.max(48, tallest))
  const window = grown(box, maxHeight, raster)
  const full = mapPixels(raster, window, (red, green, blue) => (red + 2 * green + blue) >> 2)
  const zoom = Math.min(1, Math.sqrt(MAX_SEARCHED_PIXELS / full.data.length))
  const grey = zoom < 1 ? await resized(full, zoom) : full
  const focus = rescaled(moved(box, -window.left, -window.top), full, grey)

  const lines = [grey, inverted(grey)]
    .flatMap((plane) => findText(plane, focus, maxHeight * zoom))
    .filter(({ picture }) => picture.width <= MAX_LINE_LENGTH * picture.height)
  const read: Word[] = []
  for (const line of chosenLines(lines, focus, maxLines)) read.push(...(await readLine(line)))

  const runsOff = ({ left, right }: Box) =>
    (left <= 1 && window.left > 0) || (right >= grey.width - 1 && window.right < raster.width)
  const found = read
    .filter((word) => holdsMiddle(focus, word.box) && !runsOff(word.box))
    .map((word) => ({
      ...word,
      box: moved(rescaled(word.box, grey, full), window.left, window.top),
    }))
  return { found, complete: lines.length <= maxLines }
}
