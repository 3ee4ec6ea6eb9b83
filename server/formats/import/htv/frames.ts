import type { ImageRef, Region } from '@/core/trace/region'

/** Left, top, right and bottom. */
export type Box = readonly [number, number, number, number]

/** One of a task's images. The released tools ignore EXIF orientation, and our store applies it. */
export interface Original {
  image: ImageRef
  orientation: number
}

/** A file that a tool could open, an original or a crop of any depth, and what it shows. */
export interface Frame {
  original: Original
  width: number
  height: number
  /** In the pixels of the original's file. */
  covers: Box
}

export const asBox = (value: unknown): Box | null =>
  Array.isArray(value) && value.length === 4 && value.every(Number.isFinite)
    ? (value as unknown as Box)
    : null

export const shift = ([left, top, right, bottom]: Box, [x, y]: Box): Box => [
  left + x,
  top + y,
  right + x,
  bottom + y,
]

export const wholeOf = ({ width, height }: Frame): Box => [0, 0, width, height]

export function originalFrame(original: Original): Frame {
  const { image, orientation } = original
  const [width, height] =
    orientation > 4 ? [image.height, image.width] : [image.width, image.height]
  return { original, width, height, covers: [0, 0, width, height] }
}

/** The part of a frame inside a box, enlarged by `zoom`; null if there is none. */
export function crop(frame: Frame, box: Box, zoom = 1): Frame | null {
  const [left, top] = [Math.max(0, box[0]), Math.max(0, box[1])]
  const [right, bottom] = [Math.min(frame.width, box[2]), Math.min(frame.height, box[3])]
  if (right <= left || bottom <= top) return null
  const [x0, y0, x1, y1] = frame.covers
  const x = (at: number) => x0 + (at * (x1 - x0)) / frame.width
  const y = (at: number) => y0 + (at * (y1 - y0)) / frame.height
  return {
    original: frame.original,
    width: Math.max(1, Math.round((right - left) * zoom)),
    height: Math.max(1, Math.round((bottom - top) * zoom)),
    covers: [x(left), y(top), x(right), y(bottom)],
  }
}

/** Where a frame lies on the stored image. */
export function regionOf({ original: { image, orientation }, covers }: Frame): Region {
  let [left, top, right, bottom] = covers
  if (orientation > 4) [left, top, right, bottom] = [top, left, bottom, right]
  if ([2, 3, 6, 7].includes(orientation)) [left, right] = [image.width - right, image.width - left]
  if ([3, 4, 7, 8].includes(orientation))
    [top, bottom] = [image.height - bottom, image.height - top]
  return {
    image: image.hash,
    left: Math.max(0, Math.floor(left)),
    top: Math.max(0, Math.floor(top)),
    right: Math.min(image.width, Math.ceil(right)),
    bottom: Math.min(image.height, Math.ceil(bottom)),
  }
}
