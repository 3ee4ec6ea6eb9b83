import type { ImageRef, Region } from '@/core/trace/region'

export interface Size {
  width: number
  height: number
}
export interface Point {
  x: number
  y: number
}
export type Box = Point & Size
/** Where an image lies on the stage before any zoom. */
export type Placement = Box & { hash: string; scale: number }
/** The stage's own transform. */
export type View = Point & { zoom: number }

export const FITTED: View = { x: 0, y: 0, zoom: 1 }

/** Leaves room for the number of a box at an image's edge. */
const PADDING = 20
const MAX_ENLARGEMENT = 3
const MAX_ZOOM = 16

/** Lays all of a sample's images out in the grid that shows the smallest of them largest. */
export function layOut(images: readonly ImageRef[], stage: Size): Placement[] {
  const inColumns = (columns: number) => {
    const cellWidth = stage.width / columns
    const cellHeight = stage.height / Math.ceil(images.length / columns)
    return images.map(({ hash, ...image }, index) => {
      const scale = Math.min(
        MAX_ENLARGEMENT,
        Math.max(1, cellWidth - 2 * PADDING) / image.width,
        Math.max(1, cellHeight - 2 * PADDING) / image.height,
      )
      const [width, height] = [image.width * scale, image.height * scale]
      const x = (index % columns) * cellWidth + (cellWidth - width) / 2
      const y = Math.floor(index / columns) * cellHeight + (cellHeight - height) / 2
      return { hash, scale, x, y, width, height }
    })
  }
  const smallest = (grid: Placement[]) => Math.min(...grid.map(({ scale }) => scale))
  const grids = images.map((_, index) => inColumns(index + 1))
  return grids.sort((a, b) => smallest(b) - smallest(a))[0] ?? []
}

export function boxOf(region: Region, placements: readonly Placement[]): Box | undefined {
  const image = placements.find(({ hash }) => hash === region.image)
  return (
    image && {
      x: image.x + region.left * image.scale,
      y: image.y + region.top * image.scale,
      width: (region.right - region.left) * image.scale,
      height: (region.bottom - region.top) * image.scale,
    }
  )
}

/** Centres a box, with enough around it to tell what it belongs to. */
export function focusOn(box: Box, stage: Size): View {
  const filling = 0.6 * Math.min(stage.width / box.width, stage.height / box.height)
  const zoom = Math.min(4, Math.max(1.25, filling))
  return {
    zoom,
    x: stage.width / 2 - (box.x + box.width / 2) * zoom,
    y: stage.height / 2 - (box.y + box.height / 2) * zoom,
  }
}

/** Zooms while the point under the pointer stays where it is. */
export function zoomAt(view: View, pointer: Point, factor: number): View {
  const zoom = Math.min(MAX_ZOOM, view.zoom * factor)
  if (zoom <= 1) return FITTED
  const change = zoom / view.zoom
  return {
    zoom,
    x: pointer.x - (pointer.x - view.x) * change,
    y: pointer.y - (pointer.y - view.y) * change,
  }
}

/** One step of an arrow key, which never takes the view past the edge of the stage. */
export function panned({ x, y, zoom }: View, by: Point, { width, height }: Size): View {
  return {
    zoom,
    x: clamp(x - (by.x * width) / 3, width * (1 - zoom), 0),
    y: clamp(y - (by.y * height) / 3, height * (1 - zoom), 0),
  }
}

const clamp = (value: number, low: number, high: number) => Math.min(high, Math.max(low, value))

/** The part of an image that a drag between two points of the stage covers, if any. */
export function regionBetween(from: Point, to: Point, placements: readonly Placement[]) {
  const overlaps = placements.map(({ hash, x, y, width, height, scale }) => {
    const across = [from.x, to.x].map((at) => Math.round(clamp(at - x, 0, width) / scale))
    const down = [from.y, to.y].map((at) => Math.round(clamp(at - y, 0, height) / scale))
    const [left, top] = [Math.min(...across), Math.min(...down)]
    return { image: hash, left, top, right: Math.max(...across), bottom: Math.max(...down) }
  })
  const area = ({ left, top, right, bottom }: Region) => (right - left) * (bottom - top)
  return overlaps.filter(area).sort((a, b) => area(b) - area(a))[0]
}

export const centreOf = ({ hash, width, height }: ImageRef): Region => ({
  image: hash,
  left: Math.floor(width * 0.4),
  top: Math.floor(height * 0.4),
  right: Math.ceil(width * 0.6),
  bottom: Math.ceil(height * 0.6),
})

/** One step of an arrow key. Past the side of its image, a box moves on to the one beside it. */
export function nudged(
  region: Region,
  by: Point,
  resizes: boolean,
  images: readonly ImageRef[],
): Region {
  const place = images.findIndex(({ hash }) => hash === region.image)
  const { width, height } = images[place]!
  const { left, top, right, bottom } = region
  const [across, down] = [by.x * Math.ceil(width / 20), by.y * Math.ceil(height / 20)]
  if (resizes) {
    return {
      ...region,
      right: clamp(right + across, left + 1, width),
      bottom: clamp(bottom + down, top + 1, height),
    }
  }
  const [x, y] = [clamp(across, -left, width - right), clamp(down, -top, height - bottom)]
  const beside = by.x !== 0 && x === 0 && images[place + by.x]
  if (beside) return centreOf(beside)
  return { ...region, left: left + x, top: top + y, right: right + x, bottom: bottom + y }
}
