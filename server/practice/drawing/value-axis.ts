import type { Canvas } from './canvas'
import type { Box } from './geometry'
import { MUTED, RULE } from './palette'

/** Rules a plot from zero to above `largest`, and returns the pixel at which a value lies. */
export function drawValueAxis(
  canvas: Canvas,
  plot: Box,
  largest: number,
  runs: 'up' | 'across',
): (value: number) => number {
  const step = [2, 5, 10, 20, 25, 50, 100].find((size) => largest / size <= 6) ?? 200
  const end = Math.ceil((largest * 1.08) / step) * step
  const pixelOf = (value: number) =>
    runs === 'up'
      ? plot.bottom - ((plot.bottom - plot.top) * value) / end
      : plot.left + ((plot.right - plot.left) * value) / end
  for (let value = 0; value <= end; value += step) {
    const at = Math.round(pixelOf(value)) + 0.5
    const paint = { stroke: value === 0 ? MUTED : RULE }
    const style = { size: 14, fill: MUTED }
    if (runs === 'up') {
      canvas.backdrop(
        [plot.left, plot.right].map((x) => ({ x, y: at })),
        paint,
      )
      canvas.text(`${value}`, { x: plot.left - 12, y: at }, { ...style, align: 'right' })
    } else {
      canvas.backdrop(
        [plot.top, plot.bottom].map((y) => ({ x: at, y })),
        paint,
      )
      canvas.text(`${value}`, { x: at, y: plot.bottom + 20 }, style)
    }
  }
  return pixelOf
}
