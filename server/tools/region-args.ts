import { z } from 'zod'
import { scaledBoxSchema } from '@/core/trace/region'
import type { Color } from './pixels/raster'

const WHOLE = { left: 0, top: 0, right: 1000, bottom: 1000 }

/** `{"image": 2}` alone is the whole of that image. */
const withEdges = (box: unknown) => {
  const image = z.strictObject({ image: z.unknown().optional() }).safeParse(box)
  return image.success ? { ...WHOLE, ...image.data } : box
}

// Strict, or edges given beside `region` rather than in it would quietly mean the whole image.
export const regionArgs = z.strictObject({
  region: z.preprocess(withEdges, scaledBoxSchema.nullish()).optional(),
})

const colorSchema = z
  .string()
  .regex(/^#[0-9a-f]{6}$/i, { error: 'expected "#rrggbb", as measure reports it' })
  .transform((hex) => [...Buffer.from(hex.slice(1), 'hex')] as Color)

/** For the tools that look at ink: all that is not background, or one colour. */
export const inkArgs = regionArgs.extend({ color: colorSchema.optional() })

export const formatColor = (color: Color) => `#${Buffer.from(color).toString('hex')}`
