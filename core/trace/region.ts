import { z } from 'zod'

/** SHA-256 of an image's stored bytes. */
export const imageHashSchema = z.string().regex(/^[0-9a-f]{64}$/)

export const imageRefSchema = z.object({
  hash: imageHashSchema,
  width: z.int().positive(),
  height: z.int().positive(),
})
export type ImageRef = z.infer<typeof imageRefSchema>

/** A box in the pixels of a stored image. The right and bottom edges are exclusive. */
export const regionSchema = z.object({
  image: imageHashSchema,
  left: z.int().nonnegative(),
  top: z.int().nonnegative(),
  right: z.int().positive(),
  bottom: z.int().positive(),
})
export type Region = z.infer<typeof regionSchema>

const SCALE = 1000
const edge = z.number().min(0).max(SCALE)

/** A box as models write it: named edges from 0 to 1000, on an image counted from 1. */
export const scaledBoxSchema = z
  .object({ image: z.int().min(1).default(1), left: edge, top: edge, right: edge, bottom: edge })
  .refine((box) => box.left < box.right && box.top < box.bottom, {
    error: 'left must be less than right, and top less than bottom',
  })
export type ScaledBox = z.infer<typeof scaledBoxSchema>

/** Null when the box names an image that the sample lacks. */
export function toRegion(box: ScaledBox, images: readonly ImageRef[]): Region | null {
  const image = images[box.image - 1]
  if (!image) return null
  return {
    image: image.hash,
    left: Math.floor((box.left * image.width) / SCALE),
    top: Math.floor((box.top * image.height) / SCALE),
    right: Math.ceil((box.right * image.width) / SCALE),
    bottom: Math.ceil((box.bottom * image.height) / SCALE),
  }
}

export function toScaledBox(region: Region, images: readonly ImageRef[]): ScaledBox {
  const { width, height } = imageOf(region, images)
  return {
    image: images.findIndex(({ hash }) => hash === region.image) + 1,
    left: Math.round((region.left * SCALE) / width),
    top: Math.round((region.top * SCALE) / height),
    right: Math.round((region.right * SCALE) / width),
    bottom: Math.round((region.bottom * SCALE) / height),
  }
}

export function imageOf(region: Region, images: readonly ImageRef[]): ImageRef {
  const image = images.find(({ hash }) => hash === region.image)
  if (!image) throw new Error(`Image ${region.image} is not one of this sample's`)
  return image
}

export const wholeImage = ({ hash, width, height }: ImageRef): Region => ({
  image: hash,
  left: 0,
  top: 0,
  right: width,
  bottom: height,
})

/** Grows a region on every side by a share of the image's longer side, staying on the image. */
export function withMargin(region: Region, image: ImageRef, share: number): Region {
  const margin = Math.ceil(Math.max(image.width, image.height) * share)
  return {
    image: region.image,
    left: Math.max(0, region.left - margin),
    top: Math.max(0, region.top - margin),
    right: Math.min(image.width, region.right + margin),
    bottom: Math.min(image.height, region.bottom + margin),
  }
}

const area = (box: Omit<Region, 'image'>) =>
  Math.max(0, box.right - box.left) * Math.max(0, box.bottom - box.top)

/** Intersection over union, from 0 to 1. */
export function overlap(a: Region, b: Region): number {
  if (a.image !== b.image) return 0
  const shared = area({
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  })
  return shared / (area(a) + area(b) - shared)
}
