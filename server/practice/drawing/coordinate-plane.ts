import type { Random } from '@/core/random'
import { range } from '../numbers'
import { Canvas } from './canvas'
import type { Box, Point } from './geometry'
import { MUTED, RULE } from './palette'

export interface Plane {
  canvas: Canvas
  pixel(point: Point): Point
  /** Whether a point is on the grid, and at least `inset` units from its edge. */
  inView(point: Point, inset?: number): boolean
  /** Where each whole number is written on each axis. */
  ticks: Record<'x' | 'y', Map<number, Box>>
}

const signed = (value: number) => `${value}`.replace('-', '−')

/** A unit grid round the origin, numbered along its edges so that no curve crosses a number. */
export function coordinatePlane(random: Random): Plane {
  const unit = random.int(36, 42)
  const [left, bottom] = [random.int(-10, -6), random.int(-7, -5)]
  const [right, top] = [left + 16, bottom + 12]
  const canvas = new Canvas(16 * unit + 110, 12 * unit + 90)
  const pixel = ({ x, y }: Point) => ({ x: 62 + (x - left) * unit, y: 40 + (top - y) * unit })
  const vertical = (x: number) => [bottom, top].map((y) => pixel({ x, y }))
  const horizontal = (y: number) => [left, right].map((x) => pixel({ x, y }))
  const [xs, ys] = [range(left, right), range(bottom, top)]

  for (const rule of [...xs.map(vertical), ...ys.map(horizontal)]) {
    canvas.backdrop(rule, { stroke: RULE, width: 1.5 })
  }
  for (const axis of [vertical(0), horizontal(0)]) canvas.line(axis, { stroke: MUTED, width: 2 })
  canvas.text('x', pixel({ x: right + 0.45, y: 0 }), { size: 18 })
  canvas.text('y', pixel({ x: 0, y: top + 0.5 }), { size: 18 })
  const tick = (value: number, at: Point) =>
    [value, canvas.text(signed(value), pixel(at), { size: 15, fill: MUTED })] as const

  return {
    canvas,
    pixel,
    inView: ({ x, y }, inset = 0) => Math.min(x - left, right - x, y - bottom, top - y) >= inset,
    ticks: {
      x: new Map(xs.map((x) => tick(x, { x, y: bottom - 0.55 }))),
      y: new Map(ys.map((y) => tick(y, { x: left - 0.6, y }))),
    },
  }
}
