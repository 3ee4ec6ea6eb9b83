import sharp from 'sharp'
import { fingerprint } from '@/core/fingerprint'

/** Raise it with any change to what `signatureOf` gives: images are then signed again. */
export const SIGNATURE_VERSION = 1

export interface Signature {
  /** The image's rough layout, which look-alikes share. */
  cell: number
  /** Every cell in which a copy may have landed. */
  nearCells: number[]
  /** Finer detail, as 0s and 1s. Fewer differ in a copy than in a look-alike. */
  bits: string
}

export const SIDE = 96
const FREQUENCIES = 40
/** The lowest frequencies, as [across, down], which make the cell. */
const LAYOUT = [0, 1, 2, 3]
  .flatMap((u) => [0, 1, 2, 3].map((v) => [u, v] as const))
  .filter(([u, v]) => u + v > 0 && u + v <= 4)
/** Shares of the spectrum's strength: a cell's width, and how far a copy may stray. */
const STEP = 0.08
const DRIFT = 0.012
/** In grey levels. */
const FEATURELESS = 0.1

const WAVES = Array.from({ length: FREQUENCIES }, (_, k) =>
  Float64Array.from({ length: SIDE }, (_, x) => Math.cos((Math.PI * k * (x + 0.5)) / SIDE) / SIDE),
)

function dot(wave: Float64Array, values: ArrayLike<number>): number {
  let sum = 0
  for (let i = 0; i < SIDE; i++) sum += wave[i]! * values[i]!
  return sum
}

/** The low end of the cosine transform, without the mean. */
export function spectrumOf(grey: Uint8Array | Float64Array): number[] {
  const rows = Array.from({ length: SIDE }, (_, y) => grey.subarray(y * SIDE, (y + 1) * SIDE))
  return WAVES.flatMap((across) => {
    const column = rows.map((row) => dot(across, row))
    return WAVES.map((down) => dot(down, column))
  }).with(0, 0)
}

/** Null for a featureless image. */
export async function signatureOf(bytes: Uint8Array): Promise<Signature | null> {
  const spectrum = spectrumOf(
    await sharp(bytes, { failOn: 'error' })
      .resize(SIDE, SIDE, { fit: 'fill', kernel: 'linear', fastShrinkOnLoad: false })
      .greyscale()
      .raw()
      .toBuffer(),
  )
  const strength = Math.hypot(...spectrum)
  if (strength < FEATURELESS) return null

  const layout = LAYOUT.map(([u, v]) => spectrum[u * FREQUENCIES + v]! / strength)
  const stepOf = (value: number) => Math.round(value / STEP)
  const near = layout.reduce<number[][]>(
    (cells, value) =>
      [...new Set([stepOf(value - DRIFT), stepOf(value + DRIFT)])].flatMap((step) =>
        cells.map((cell) => [...cell, step]),
      ),
    [[]],
  )
  const cellOf = (steps: number[]) => fingerprint(steps.join())
  return {
    cell: cellOf(layout.map(stepOf)),
    nearCells: near.map(cellOf),
    bits: spectrum.map((value) => (value > 0 ? 1 : 0)).join(''),
  }
}
