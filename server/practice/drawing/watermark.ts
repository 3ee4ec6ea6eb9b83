import { fingerprint } from '@/core/fingerprint'

/**
 * A figure's id is tiled over its image, two levels of 255 deep, so that the simulated model knows
 * the figure from any crop of it. A tile is 4 × 4 pixels of 3 channels: 32 bits of id, 16 of check.
 */
const TILE = 4
const CHANNELS = 3
const BITS = TILE * TILE * CHANNELS

/** Raise it when an id comes to mean another figure, so that older images are refused, not misread. */
const DRAWING_VERSION = 1

/** 8-bit RGB. */
export interface Pixels {
  data: Uint8Array
  width: number
  height: number
}

function bitsOf(id: number): string {
  const check = fingerprint(`${DRAWING_VERSION} ${id}`) >>> 16
  return id.toString(2).padStart(32, '0') + check.toString(2).padStart(16, '0')
}

const placeOf = (x: number, y: number) => ((y % TILE) * TILE + (x % TILE)) * CHANNELS

export function stamp({ data, width, height }: Pixels, id: number): void {
  const lowBits = Uint8Array.from(bitsOf(id), (bit) => (bit === '1' ? 3 : 1))
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const place = placeOf(x, y)
      for (let c = 0; c < CHANNELS; c++, at++) data[at] = (data[at]! & ~3) | lowBits[place + c]!
    }
  }
}

/** The ids that a whole figure, or a crop enlarged up to four times, may carry. Seldom more than one. */
export function readStamp(pixels: Pixels): number[] {
  return [1, 2, 3, 4].flatMap((zoom) => {
    const tile = readTile(pixels, zoom)
    return tile ? idsIn(tile) : []
  })
}

/** A crop may start anywhere in a tile, so each shift is tried against the check. */
function idsIn(tile: number[]): number[] {
  return Array.from({ length: TILE * TILE }).flatMap((_, shift) => {
    let bits = ''
    for (let cell = 0; cell < TILE * TILE; cell++) {
      const place = placeOf(cell + shift, Math.floor(cell / TILE) + Math.floor(shift / TILE))
      bits += tile.slice(place, place + CHANNELS).join('')
    }
    const id = parseInt(bits.slice(0, 32), 2)
    return bitsOf(id) === bits ? [id] : []
  })
}

const ENOUGH_VOTES = 6

/** Each bit by a vote of the pixels that lie on flat colour, where enlarging has left it whole. */
function readTile({ data, width, height }: Pixels, zoom: number): number[] | null {
  const [columns, rows] = [Math.floor(width / zoom), Math.floor(height / zoom)]
  const middle = Math.floor(zoom / 2)
  const level = (x: number, y: number, c: number) =>
    data[((y * zoom + middle) * width + x * zoom + middle) * CHANNELS + c]!
  const isFlat = (x: number, y: number) => {
    for (let v = Math.max(0, y - 1); v <= Math.min(rows - 1, y + 1); v++) {
      for (let u = Math.max(0, x - 1); u <= Math.min(columns - 1, x + 1); u++) {
        if (Math.abs(level(u, v, 1) - level(x, y, 1)) > 3) return false
      }
    }
    return true
  }
  const lean = new Array<number>(BITS).fill(0)
  const votes = new Array<number>(BITS).fill(0)
  for (let y = 0; y < rows && Math.min(...votes) < ENOUGH_VOTES; y++) {
    for (let x = 0; x < columns; x++) {
      if (!isFlat(x, y)) continue
      for (let c = 0; c < CHANNELS; c++) {
        const low = level(x, y, c) & 3
        lean[placeOf(x, y) + c]! += Number(low === 3) - Number(low === 1)
        votes[placeOf(x, y) + c]!++
      }
    }
  }
  return lean.includes(0) ? null : lean.map((total) => Number(total > 0))
}
