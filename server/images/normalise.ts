import sharp from 'sharp'
import { z } from 'zod'
import { InputError, messageOf } from '@/core/errors'

const MAX_PIXELS = 100_000_000

/** What browsers, endpoints and trainers all read. */
export const imageFormatSchema = z.enum(['png', 'jpeg', 'webp'])
export type ImageFormat = z.infer<typeof imageFormatSchema>

interface Normalised {
  bytes: Uint8Array
  format: ImageFormat
  width: number
  height: number
}

/**
 * Flattens transparency on white and applies EXIF rotation, so that models, tools, reviewers and
 * trainers all see the same pixels. An image that needs neither keeps its bytes.
 */
export async function normalise(bytes: Uint8Array): Promise<Normalised> {
  try {
    // Endpoints and browsers show an image whose only flaw is a warning, so we take it too.
    const image = sharp(bytes, { limitInputPixels: MAX_PIXELS, failOn: 'error' })
    const { width, height, ...about } = await image.metadata()
    const format = imageFormatSchema.safeParse(about.format).data
    if (format && !about.hasAlpha && (about.orientation ?? 1) === 1 && about.space !== 'cmyk') {
      // A sound header can hide a cut-off body.
      await image.resize(8, 8, { fit: 'fill' }).raw().toBuffer()
      return { bytes, format, width, height }
    }
    const upright = image.autoOrient().flatten({ background: 'white' })
    const target = format === 'jpeg' ? 'jpeg' : 'png'
    const { data, info } = await (
      target === 'jpeg' ? upright.jpeg({ quality: 95 }) : upright.png()
    ).toBuffer({ resolveWithObject: true })
    return { bytes: data, format: target, width: info.width, height: info.height }
  } catch (cause) {
    throw new InputError(`not a readable image (${messageOf(cause).trim()})`, { cause })
  }
}
