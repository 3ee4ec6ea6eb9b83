import sharp from 'sharp'
import type { Plane } from '../pixels/raster'

/** @param padding a white border, in pixels of the result */
export async function resized(plane: Plane, zoom: number, padding = 0): Promise<Plane> {
  const { width, height } = plane
  const { data, info } = await sharp(plane.data, { raw: { width, height, channels: 1 } })
    .resize(Math.ceil(width * zoom), Math.ceil(height * zoom), { fit: 'fill' })
    .extend({ left: padding, top: padding, right: padding, bottom: padding, background: 'white' })
    .toColourspace('b-w')
    .raw()
    .toBuffer({ resolveWithObject: true })
  return { data, width: info.width, height: info.height }
}
