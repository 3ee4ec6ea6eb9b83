import { cutPlane, grown, heightOf, type Box, type Plane } from '../pixels/raster'

/** For each row of `side`, whether ink enters it other than as an upright border. */
function strayRows(ink: Plane, side: Box): boolean[] {
  const { top, bottom } = grown(side, Math.ceil(heightOf(side) / 3), ink)
  const rows = Array<boolean>(heightOf(side)).fill(false)
  for (let left = side.left; left < side.right; left++) {
    const column = cutPlane(ink, { left, right: left + 1, top, bottom }).data
    if (column.every(Boolean)) continue
    for (let row = 0; row < rows.length; row++) rows[row] ||= column[side.top - top + row] === 1
  }
  return rows
}

/**
 * Whether other ink passes so close to an end of the text that a character may have merged with
 * it. Reading the rest would turn 12 into 2, and -6 into 6.
 */
export function mayHaveLostLetter(ink: Plane, text: Box): boolean {
  const height = heightOf(text)
  const { left, right } = grown(text, Math.ceil(height * 0.45), ink)
  const before = strayRows(ink, { ...text, left, right: text.left })
  const after = strayRows(ink, { ...text, left: text.right, right })
  const isTall = (rows: boolean[]) => rows.filter(Boolean).length >= height / 3
  // Something flat is a tick after the text, but may be a minus before it.
  const atMinusLevel = before.slice(Math.floor(height * 0.4), Math.ceil(height * 0.75))
  return isTall(before) || isTall(after) || atMinusLevel.includes(true)
}
