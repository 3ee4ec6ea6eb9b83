import { z } from 'zod'
import type { Evidence } from '@/core/trace/events'
import { scaledBoxSchema, toRegion, type ImageRef, type Region } from '@/core/trace/region'

/** Models often leave short answers unquoted. Past 15 digits, JSON would have rounded the number. */
export const shortText = z.union([
  z.string().trim().min(1).max(2000),
  z.number().gt(-1e15).lt(1e15).transform(String),
  z.boolean().transform(String),
])

/** Models that are asked for 0 to 1 still write percentages. */
export const confidenceField = z
  .number()
  .min(0)
  .max(100)
  .transform((value) => (value > 1 ? value / 100 : value))

export const REGION_FORMAT =
  'A region is {"image": 1, "left": 0, "top": 0, "right": 1000, "bottom": 1000}: the image\'s number (1 for every panel of a single picture), and edges from 0 to 1000 across its width and down its height.'

export const regionField = (images: readonly ImageRef[]): z.ZodType<Region | null> =>
  scaledBoxSchema
    .refine((box) => box.image <= images.length, `there are only ${images.length} image(s)`)
    .nullish()
    .transform((box) => (box ? toRegion(box, images) : null))

export const evidenceField = (images: readonly ImageRef[]): z.ZodType<Evidence> =>
  z.object({ what: z.string().trim().min(1), value: shortText, region: regionField(images) })
