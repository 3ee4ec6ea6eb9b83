/** A box in a raster's own pixels. The right and bottom edges are exclusive. */
export interface Box {
  left: number
  top: number
  right: number
  bottom: number
}

export interface Size {
  width: number
  height: number
}

/** Three bytes a pixel, row by row. */
export interface Raster extends Size {
  data: Uint8Array
}

/** One byte a pixel, row by row. */
export type Plane = Raster

export type Color = [red: number, green: number, blue: number]

export const widthOf = (box: Box) => box.right - box.left
export const heightOf = (box: Box) => box.bottom - box.top
export const areaOf = (box: Box) => widthOf(box) * heightOf(box)
export const boxOf = ({ width, height }: Size): Box => ({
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

export const grown = (box: Box, margin: number, within: Size): Box => ({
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

export function mapPlane(plane: Plane, change: (value: number, at: number) => number): Plane {
  const data = new Uint8Array(plane.data.length)
  for (let at = 0; at < data.length; at++) data[at] = change(plane.data[at]!, at)
  return { ...plane, data }
}

export function cutPlane({ data, width }: Plane, box: Box): Plane {
  const part = new Uint8Array(areaOf(box))
  for (let y = box.top; y < box.bottom; y++) {
    const row = data.subarray(y * width + box.left, y * width + box.right)
    part.set(row, (y - box.top) * widthOf(box))
  }
  return { data: part, width: widthOf(box), height: heightOf(box) }
}

export function greatestOf({ data }: Plane): number {
  let greatest = 0
  for (let at = 0; at < data.length; at++) if (data[at]! > greatest) greatest = data[at]!
  return greatest
}

/** The same part of a picture at another size: at least one pixel, and never off the picture. */
export function rescaled(box: Box, from: Size, to: Size): Box {
  const x = (at: number) => (at * to.width) / from.width
  const y = (at: number) => (at * to.height) / from.height
  const left = Math.max(0, Math.min(Math.floor(x(box.left)), to.width - 1))
  const top = Math.max(0, Math.min(Math.floor(y(box.top)), to.height - 1))
  const right = Math.max(left + 1, Math.min(Math.ceil(x(box.right)), to.width))
  const bottom = Math.max(top + 1, Math.min(Math.ceil(y(box.bottom)), to.height))
  return { left, top, right, bottom }
}
