import { InputError } from '@/core/errors'
import { toRegion, toScaledBox, wholeImage } from '@/core/trace/region'
import type { ImageRef, Region, ScaledBox } from '@/core/trace/region'

/** The region that a model asked for: by default the whole first image. */
export function regionOf(box: ScaledBox | null | undefined, images: readonly ImageRef[]): Region {
  const region = box ? toRegion(box, images) : images[0] && wholeImage(images[0])
  if (region) return region
  throw new InputError(`There is no image ${box?.image ?? 1}: the question has ${images.length}.`)
}

export const BOX_ORDER = '[left,top,right,bottom]'

/** A region on the models' scale, in the order of `BOX_ORDER`. */
export function formatBox(region: Region, images: readonly ImageRef[]): string {
  const { left, top, right, bottom } = toScaledBox(region, images)
  return `[${left},${top},${right},${bottom}]`
}

export const formatSize = ({ left, top, right, bottom }: Region) =>
  `${right - left}×${bottom - top} px`

export const formatShare = (share: number) => `${Math.round(share * 100)}%`
