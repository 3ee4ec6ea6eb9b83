import { areaOf, boxOf, mapPixels, widthOf } from './raster'
import type { Box, Color, Plane, Raster } from './raster'

const SAMPLES = 20_000
/** Two colours differ when a channel does by more than this, which JPEG noise does not reach. */
const TOLERANCE = 48
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2

export interface Swatch {
  color: Color
  share: number
}

const distance = (color: Color, red: number, green: number, blue: number) =>
  Math.max(Math.abs(color[0] - red), Math.abs(color[1] - green), Math.abs(color[2] - blue))

/** The box's colours, commonest first, with near shades counted as one. */
export function palette({ data, width }: Raster, box: Box): Swatch[] {
  const area = areaOf(box)
  const samples = Math.min(area, SAMPLES)
  const counts = new Map<number, { color: Color; count: number }>()
  for (let sample = 0; sample < samples; sample++) {
    // An even stride could fall in step with a figure's grid lines.
    const index = area === samples ? sample : Math.floor(((sample * GOLDEN_RATIO) % 1) * area)
    const row = box.top + Math.floor(index / widthOf(box))
    const at = (row * width + box.left + (index % widthOf(box))) * 3
    const color: Color = [data[at]!, data[at + 1]!, data[at + 2]!]
    const key = ((color[0] >> 3) << 10) | ((color[1] >> 3) << 5) | (color[2] >> 3)
    const seen = counts.get(key)
    if (seen) seen.count++
    else counts.set(key, { color, count: 1 })
  }
  const swatches: Swatch[] = []
  for (const { color, count } of [...counts.values()].sort((a, b) => b.count - a.count)) {
    const near = swatches.find((swatch) => distance(swatch.color, ...color) <= TOLERANCE / 2)
    if (near) near.share += count / samples
    else swatches.push({ color, share: count / samples })
  }
  return swatches.sort((a, b) => b.share - a.share)
}

/** The whole image's commonest colour: a region's own would make a close-up bar the background. */
export const backgroundOf = (raster: Raster): Color => palette(raster, boxOf(raster))[0]!.color

/** 1 where the box has the given colour or, without one, anything but the background. */
export function inkOf(raster: Raster, box: Box, color?: Color): Plane {
  const target = color ?? backgroundOf(raster)
  return mapPixels(raster, box, (red, green, blue) =>
    Number(distance(target, red, green, blue) <= TOLERANCE === Boolean(color)),
  )
}
