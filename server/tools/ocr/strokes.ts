import { mapPlane, type Plane } from '../pixels/raster'

/** Each pixel's greatest neighbour within `radius`, along its row or its column. */
function spread(plane: Plane, axis: 'x' | 'y', radius: number): Plane {
  const { data, width, height } = plane
  const [lines, length, lineStep, step] =
    axis === 'x' ? [height, width, width, 1] : [width, height, 1, width]
  const result = new Uint8Array(data.length)
  for (let line = 0; line < lines; line++) {
    const start = line * lineStep
    let best = -1
    for (let along = 0; along < length; along++) {
      const first = start + Math.max(0, along - radius) * step
      const last = start + Math.min(length - 1, along + radius) * step
      // The window is searched only when its greatest pixel has left it.
      if (best < first) {
        best = first
        for (let at = first; at < last; at += step) if (data[at]! >= data[best]!) best = at
      }
      if (data[last]! >= data[best]!) best = last
      result[start + along * step] = data[best]!
    }
  }
  return { ...plane, data: result }
}

const dilated = (plane: Plane, radius: number) => spread(spread(plane, 'x', radius), 'y', radius)

export function inverted(plane: Plane): Plane {
  const data = new Uint8Array(plane.data.length)
  for (let at = 0; at < data.length; at++) data[at] = 255 - plane.data[at]!
  return { ...plane, data }
}

/**
 * How much darker than its surroundings each pixel of a thin stroke is (a black top-hat). Fills
 * wider than twice `radius` become 0, so text on a bar looks like text on the page.
 */
export function strokesOf(grey: Plane, radius: number): Plane {
  const shade = dilated(inverted(dilated(grey, radius)), radius)
  return mapPlane(grey, (value, at) => 255 - shade.data[at]! - value)
}

/** Erases level and upright lines that are longer than twice `radius` and fainter than `limit`. */
export function withoutGridLines(strokes: Plane, radius: number, limit: number): Plane {
  const gaps = inverted(strokes)
  const along = (axis: 'x' | 'y') => spread(inverted(spread(gaps, axis, radius)), axis, radius).data
  const level = along('x')
  const upright = along('y')
  return mapPlane(strokes, (value, at) => {
    const line = Math.max(level[at]!, upright[at]!)
    // What is left of a letter's pixel is stretched back to the letter's own darkness.
    return line < limit ? ((value - line) * 255) / (255 - line) : value
  })
}
