import sharp from 'sharp'
import { z } from 'zod'
import { InputError } from '@/core/errors'
import { imageHashSchema, regionSchema } from '@/core/trace/region'
import { cropImage } from '@/server/images/crop'
import type { Workbench } from '@/server/workbench'

const MAX_WIDTH = 1024

const requestSchema = z.object({
  hash: imageHashSchema,
  box: z
    .string()
    .regex(/^\d+(,\d+){3}$/, 'must be left,top,right,bottom in pixels')
    .optional(),
  width: z.coerce.number().int().min(16).max(MAX_WIDTH).optional(),
})

/** A stored image, a crop of it as a model sees one, or a thumbnail of either. Null if unknown. */
export async function picture(
  { db, images }: Workbench,
  request: unknown,
): Promise<{ bytes: Buffer; type: string } | null> {
  const { hash, box, width } = requestSchema.parse(request)
  const asset = await db.asset.findUnique({ where: { hash } })
  if (!asset) return null
  let shown = { bytes: await images.get(hash), type: `image/${asset.format}` }

  if (box) {
    const [left, top, right, bottom] = box.split(',').map(Number)
    const region = regionSchema.parse({ image: hash, left, top, right, bottom })
    region.right = Math.min(region.right, asset.width)
    region.bottom = Math.min(region.bottom, asset.height)
    if (region.left >= region.right || region.top >= region.bottom) {
      throw new InputError('The box covers no part of the image.')
    }
    shown = { bytes: await cropImage(shown.bytes, region), type: 'image/png' }
  }
  if (width) {
    const thumbnail = sharp(shown.bytes, { failOn: 'error' })
      .resize(width, width, { fit: 'inside', withoutEnlargement: true })
      .webp({ effort: 0 })
    shown = { bytes: await thumbnail.toBuffer(), type: 'image/webp' }
  }
  return shown
}
