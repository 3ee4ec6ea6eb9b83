import type { Box, Plane } from './raster'

export interface Shape extends Box {
  pixels: number
}

/** Visits each 8-connected patch of a plane's non-zero pixels, with the positions that it holds. */
export function forEachShape(ink: Plane, visit: (shape: Shape, at: Int32Array) => void): void {
  const { width, height } = ink
  const unseen = ink.data.slice()
  const queue = new Int32Array(unseen.length)
  for (let start = 0; start < unseen.length; start++) {
    if (!unseen[start]) continue
    const shape = { left: width, top: height, right: 0, bottom: 0, pixels: 1 }
    queue[0] = start
    unseen[start] = 0
    for (let head = 0; head < shape.pixels; head++) {
      const x = queue[head]! % width
      const y = (queue[head]! - x) / width
      shape.left = Math.min(shape.left, x)
      shape.top = Math.min(shape.top, y)
      shape.right = Math.max(shape.right, x + 1)
      shape.bottom = Math.max(shape.bottom, y + 1)
      for (let row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++) {
        for (let column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++) {
          const at = row * width + column
          if (!unseen[at]) continue
          unseen[at] = 0
          queue[shape.pixels++] = at
        }
      }
    }
    visit(shape, queue.subarray(0, shape.pixels))
  }
}
