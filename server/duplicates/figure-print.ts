import sharp from 'sharp'
import { onesIn } from '@/core/release/look-alikes'
import { SIDE, spectrumOf } from './signature'

/** Raise it with any change to `printOf`. Prints lie beside sketches, whose versions are positive. */
export const PRINT_VERSION = -1

const WORDS = 50
const MAX_SIDE = 640
/** In grey levels: a line that varies less is margin. */
const PLAIN = 48
/** Pixels at each end of a line, where the edge of the padding blurs into it. */
const ENDS = 3
const MAX_DIFFERING = 0.14

/** The box inside all plain margins, whatever their colours. */
function contentOf(grey: Uint8Array, stride: number) {
  let [left, top, right, bottom] = [0, 0, stride, grey.length / stride]
  function isPlain(start: number, step: number, length: number): boolean {
    let [low, high] = [255, 0]
    for (let at = ENDS; at < length - ENDS && high - low < PLAIN; at++) {
      low = Math.min(low, grey[start + at * step]!)
      high = Math.max(high, grey[start + at * step]!)
    }
    return high - low < PLAIN
  }
  while (Math.min(right - left, bottom - top) > 4 * ENDS) {
    if (isPlain(top * stride + left, 1, right - left)) top++
    else if (isPlain((bottom - 1) * stride + left, 1, right - left)) bottom--
    else if (isPlain(top * stride + left, stride, bottom - top)) left++
    else if (isPlain(top * stride + right - 1, stride, bottom - top)) right--
    else return { left, top, width: right - left, height: bottom - top }
  }
}

/** The signs of an image's spectrum, whole and then without its margins. Empty for a plain image. */
export async function printOf(bytes: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
  const { data, info } = await sharp(bytes, { failOn: 'error' })
    .resize(MAX_SIDE, MAX_SIDE, { fit: 'inside' })
    .greyscale()
    .raw()
    .toBuffer({ resolveWithObject: true })
  const { width, height } = info
  const content = contentOf(data, width)
  if (!content) return new Uint8Array()
  const print = new Int32Array(2 * WORDS)
  for (const [view, box] of [{ left: 0, top: 0, width, height }, content].entries()) {
    const grey = await sharp(data, { raw: { width, height, channels: 1 } })
      .extract(box)
      .resize(SIDE, SIDE, { fit: 'fill', kernel: 'linear' })
      .greyscale()
      .raw()
      .toBuffer()
    for (const [bit, value] of spectrumOf(grey).entries()) {
      if (value > 0) print[view * WORDS + (bit >> 5)]! |= 1 << (bit & 31)
    }
  }
  return new Uint8Array(print.buffer)
}

export const wordsOf = (print: Uint8Array): Int32Array =>
  new Int32Array(Uint8Array.from(print).buffer)

function isNear(a: Int32Array, b: Int32Array, start: number): boolean {
  let differing = 0
  for (let word = 1; word <= WORDS; word++) {
    differing += onesIn(a[start + word - 1]! ^ b[start + word - 1]!)
    // Unrelated images differ in half of their bits, and are let go after a few words.
    if (differing > 16 + word * 32 * MAX_DIFFERING) return false
  }
  return differing <= WORDS * 32 * MAX_DIFFERING
}

/** Whether one image may be a resized, re-encoded or padded copy of the other. */
export const isCopy = (a: Int32Array, b: Int32Array): boolean =>
  a.length > 0 && b.length > 0 && (isNear(a, b, 0) || isNear(a, b, WORDS))
