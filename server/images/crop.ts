import sharp from 'sharp'
import type { Region } from '@/core/trace/region'

const READABLE_SIDE = 384
const MAX_ZOOM = 4
/** Some vision encoders refuse an image with a side under 28 px. */
const MIN_SIDE = 32

/** A region as a PNG for a model to read: small ones are enlarged, thin ones padded with white. */
export function cropImage(bytes: Uint8Array, region: Region): Promise<Buffer> {
  const width = region.right - region.left
  const height = region.bottom - region.top
  const zoom = Math.min(MAX_ZOOM, Math.max(1, Math.floor(READABLE_SIDE / Math.max(width, height))))
  return sharp(bytes, { failOn: 'error' })
    .extract({ left: region.left, top: region.top, width, height })
    .resize(width * zoom, height * zoom, { fit: 'fill' })
    .extend({
      right: Math.max(0, MIN_SIDE - width * zoom),
      bottom: Math.max(0, MIN_SIDE - height * zoom),
      background: 'white',
    })
    .png()
    .toBuffer()
}
