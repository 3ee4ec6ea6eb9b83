/** A box in a raster's own pixels. The right and bottom edges are exclusive. */
export interface Box {
  left: number
  top: number
  right: number
  bottom: number
}

/** Three bytes a pixel, row by row. */
export interface Raster {
  data: Uint8Array
  width: number
  height: number
}

/** One byte a pixel, row by row. */
export type Plane = Raster

export type Color = [red: number, green: number, blue: number]

export const widthOf = (box: Box) => box.right - box.left
export const heightOf = (box: Box) => box.bottom - box.top
export const areaOf = (box: Box) => widthOf(box) * heightOf(box)
export const boxOf = ({ width, height }: Raster): Box => ({
  left: 0,
  top: 0,
  right: width,
  bottom: height,
})

export const moved = (box: Box, x: number, y: number): Box => ({
  left: box.left + x,
  top: box.top + y,
  right: box.right + x,
  bottom: box.bottom + y,
})

export const joined = (a: Box, b: Box): Box => ({
  left: Math.min(a.left, b.left),
  top: Math.min(a.top, b.top),
  right: Math.max(a.right, b.right),
  bottom: Math.max(a.bottom, b.bottom),
})

export const grown = (box: Box, margin: number, within: Raster): Box => ({
  left: Math.max(0, box.left - margin),
  top: Math.max(0, box.top - margin),
  right: Math.min(within.width, box.right + margin),
  bottom: Math.min(within.height, box.bottom + margin),
})

/** A plane the size of the box, holding what `read` makes of each pixel's colour. */
export function mapPixels(
  { data, width }: Raster,
  box: Box,
  read: (red: number, green: number, blue: number) => number,
): Plane {
  const plane = new Uint8Array(areaOf(box))
  let next = 0
  for (let y = box.top; y < box.bottom; y++) {
    const end = (y * width + box.right) * 3
    for (let at = (y * width + box.left) * 3; at < end; at += 3) {
      plane[next++] = read(data[at]!, data[at + 1]!, data[at + 2]!)
    }
  }
  return { data: plane, width: widthOf(box), height: heightOf(box) }
}
