import sharp from 'sharp'
import { onesIn } from '@/core/release/look-alikes'
import { contentOf, unpadded } from './margins'
import { spectrumOf } from './signature'
import { squareOf } from './square'

/** Raise it with any change to `printOf`. Prints lie beside sketches, whose versions are positive. */
export const PRINT_VERSION = -2

const WORDS = 50
const MAX_SIDE = 640
const MAX_DIFFERING = 0.13

/** The signs of an image's spectrum: whole, unpadded, and without any margin. Empty for a plain image. */
export async function printOf(bytes: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
  const { data, info } = await sharp(bytes, { failOn: 'error' })
    .resize(MAX_SIDE, MAX_SIDE, { fit: 'inside', withoutEnlargement: true })
    .greyscale()
    .raw()
    .toBuffer({ resolveWithObject: true })
  const { width, height } = info
  const grey = { data, width, height }
  const content = contentOf(grey)
  if (!content) return new Uint8Array()
  const all = [{ left: 0, top: 0, width, height }, ...unpadded(grey), content]
  const boxes = [...new Map(all.map((box) => [Object.values(box).join(), box])).values()]
  const print = new Int32Array(boxes.length * WORDS)
  for (const [view, box] of boxes.entries()) {
    for (const [bit, value] of spectrumOf(squareOf(grey, box)).entries()) {
      if (value > 0) print[view * WORDS + (bit >> 5)]! |= 1 << (bit & 31)
    }
  }
  return new Uint8Array(print.buffer)
}

export const wordsOf = (print: Uint8Array): Int32Array =>
  new Int32Array(Uint8Array.from(print).buffer)

function isNear(a: Int32Array, ours: number, b: Int32Array, theirs: number): boolean {
  let differing = 0
  for (let word = 1; word <= WORDS; word++) {
    differing += onesIn(a[ours + word - 1]! ^ b[theirs + word - 1]!)
    // Unrelated images differ in half of their bits, and are let go after a few words.
    if (differing > 16 + word * 32 * MAX_DIFFERING) return false
  }
  return differing <= WORDS * 32 * MAX_DIFFERING
}

/** Whether one image may be a resized, re-encoded or padded copy of the other. */
export function isCopy(a: Int32Array, b: Int32Array): boolean {
  for (let ours = 0; ours < a.length; ours += WORDS)
    for (let theirs = 0; theirs < b.length; theirs += WORDS)
      if (isNear(a, ours, b, theirs)) return true
  return false
}
