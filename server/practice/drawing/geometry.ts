export interface Point {
  x: number
  y: number
}

/** In a figure's pixels. */
export interface Box {
  left: number
  top: number
  right: number
  bottom: number
}

export const between = (a: Point, b: Point, share = 0.5): Point => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
})

/** In radians, clockwise on the page. */
export const direction = (from: Point, to: Point): number =>
  Math.atan2(to.y - from.y, to.x - from.x)

export const moved = (from: Point, angle: number, length: number): Point => ({
  x: from.x + Math.cos(angle) * length,
  y: from.y + Math.sin(angle) * length,
})

/** From a point to the nearest part of the segment from `a` to `b`. */
export function distanceTo(a: Point, b: Point, { x, y }: Point): number {
  const [dx, dy] = [b.x - a.x, b.y - a.y]
  const share = ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy)
  const nearest = between(a, b, Math.min(1, Math.max(0, share)))
  return Math.hypot(x - nearest.x, y - nearest.y)
}

export const radians = (degrees: number): number => (degrees * Math.PI) / 180

export const around = ({ x, y }: Point, across: number, down = across): Box => ({
  left: x - across,
  top: y - down,
  right: x + across,
  bottom: y + down,
})

export const grown = (box: Box, by: number): Box => ({
  left: box.left - by,
  top: box.top - by,
  right: box.right + by,
  bottom: box.bottom + by,
})

export const union = (...boxes: Box[]): Box => ({
  left: Math.min(...boxes.map((box) => box.left)),
  top: Math.min(...boxes.map((box) => box.top)),
  right: Math.max(...boxes.map((box) => box.right)),
  bottom: Math.max(...boxes.map((box) => box.bottom)),
})

export const meet = (a: Box, b: Box): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom

/** Whether the segment from `a` to `b` passes through a box. */
export function crosses(a: Point, b: Point, box: Box): boolean {
  if (Math.max(a.x, b.x) <= box.left || Math.min(a.x, b.x) >= box.right) return false
  if (Math.max(a.y, b.y) <= box.top || Math.min(a.y, b.y) >= box.bottom) return false
  const sides = [box.left, box.right].flatMap((x) =>
    [box.top, box.bottom].map((y) => (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x)),
  )
  return Math.min(...sides) < 0 && Math.max(...sides) > 0
}

/** Turns points about the origin, then scales and centres them to fill a box. */
export function fitter(points: Point[], angle: number, into: Box): (point: Point) => Point {
  const turned = ({ x, y }: Point) => ({
    x: x * Math.cos(angle) - y * Math.sin(angle),
    y: x * Math.sin(angle) + y * Math.cos(angle),
  })
  const bounds = union(...points.map((point) => around(turned(point), 0)))
  const scale = Math.min(
    (into.right - into.left) / (bounds.right - bounds.left),
    (into.bottom - into.top) / (bounds.bottom - bounds.top),
  )
  return (point) => {
    const { x, y } = turned(point)
    return {
      x: (into.left + into.right) / 2 + (x - (bounds.left + bounds.right) / 2) * scale,
      y: (into.top + into.bottom) / 2 + (y - (bounds.top + bounds.bottom) / 2) * scale,
    }
  }
}
