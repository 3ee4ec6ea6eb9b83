import type { Box, Grey } from './margins'
import { SIDE } from './signature'

/** For each of a square's lines, the first pixel that it draws on, and the weight of each from there. */
function weightsOver(start: number, length: number) {
  const step = length / SIDE
  const reach = Math.max(step, 1)
  return Array.from({ length: SIDE }, (_, line) => {
    const centre = start + (line + 0.5) * step - 0.5
    const first = Math.max(start, Math.ceil(centre - reach))
    const weights: number[] = []
    for (let at = first; at < start + length && at <= centre + reach; at++)
      weights.push((1 - Math.abs(at - centre) / reach) / reach)
    return { first, weights }
  })
}

/** The ink in a box, stretched to a square. With sharp's resizing, one shrunk copy in twenty was missed. */
export function squareOf({ data, width }: Grey, box: Box): Float64Array {
  const across = weightsOver(box.left, box.width)
  const square = new Float64Array(SIDE * SIDE)
  const line = new Float64Array(width)
  for (const [y, down] of weightsOver(box.top, box.height).entries()) {
    line.fill(0)
    for (let row = 0; row < down.weights.length; row++) {
      const weight = down.weights[row]!
      const start = (down.first + row) * width
      for (let x = box.left; x < box.left + box.width; x++)
        line[x]! += weight * (255 - data[start + x]!)
    }
    for (let x = 0; x < SIDE; x++) {
      const { first, weights } = across[x]!
      for (let at = 0; at < weights.length; at++)
        square[y * SIDE + x]! += weights[at]! * line[first + at]!
    }
  }
  return square
}
