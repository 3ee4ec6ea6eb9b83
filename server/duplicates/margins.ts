/** A byte for each pixel. */
export interface Grey {
  data: Uint8Array
  width: number
  height: number
}

export interface Box {
  left: number
  top: number
  width: number
  height: number
}

/** In grey levels: a line that varies less is margin. */
const PLAIN = 48
/** In grey levels: the root mean square by which a line of padding may stray from its colour. */
const STRAY = 12
/** Pixels at each end of a line, where the edge of the padding blurs into it. */
const ENDS = 2
const LEAST_SIDE = 4 * ENDS

/** Takes away outer lines while they pass the test. Undefined where next to nothing is left. */
function trimmed(
  grey: Grey,
  isMargin: (start: number, step: number, length: number) => boolean,
): Box | undefined {
  const stride = grey.width
  let [left, top, right, bottom] = [0, 0, stride, grey.height]
  while (Math.min(right - left, bottom - top) > LEAST_SIDE) {
    if (isMargin(top * stride + left, 1, right - left)) top++
    else if (isMargin((bottom - 1) * stride + left, 1, right - left)) bottom--
    else if (isMargin(top * stride + left, stride, bottom - top)) left++
    else if (isMargin(top * stride + right - 1, stride, bottom - top)) right--
    else return { left, top, width: right - left, height: bottom - top }
  }
}

/** The box inside all plain margins, whatever their colours. */
export const contentOf = (grey: Grey): Box | undefined =>
  trimmed(grey, (start, step, length) => {
    let [low, high] = [255, 0]
    for (let at = ENDS; at < length - ENDS && high - low < PLAIN; at++) {
      low = Math.min(low, grey.data[start + at * step]!)
      high = Math.max(high, grey.data[start + at * step]!)
    }
    return high - low < PLAIN
  })

/** For each colour at a corner, the box inside padding of that colour: in a padded copy, the original. */
export function unpadded(grey: Grey): Box[] {
  const { data, width } = grey
  return [0, width - 1, data.length - width, data.length - 1]
    .map((at) => data[at]!)
    .filter(
      (colour, at, all) => all.findIndex((other) => Math.abs(other - colour) < STRAY / 2) === at,
    )
    .flatMap(
      (colour) =>
        trimmed(grey, (start, step, length) => {
          let squares = 0
          for (let at = 0; at < length; at++) squares += (data[start + at * step]! - colour) ** 2
          return squares <= length * STRAY ** 2
        }) ?? [],
    )
}
