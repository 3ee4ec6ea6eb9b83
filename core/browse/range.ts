import { z } from 'zod'

const PATTERN = /^(\d+(?:\.\d+)?)(<?)\.\.(<?)(\d+(?:\.\d+)?)$/

/** `0.2..0.6` holds both ends; a `<` beside the dots leaves that end out, as in `0<..<1`. */
export const rangeSchema = z.string().regex(PATTERN, 'must be a range such as 0.2..0.6')

export interface Bounds {
  gt?: number
  gte?: number
  lt?: number
  lte?: number
}

export function boundsOf(range: string): Bounds {
  const [, low, openLow, openHigh, high] = PATTERN.exec(range)!
  return { [openLow ? 'gt' : 'gte']: Number(low), [openHigh ? 'lt' : 'lte']: Number(high) }
}

export const isWithin = (
  value: number,
  { gt = -Infinity, gte = -Infinity, lt = Infinity, lte = Infinity }: Bounds,
): boolean => value > gt && value >= gte && value < lt && value <= lte

/** Every pass rate falls in exactly one. Never and always passing, which RL drops, stand alone. */
export const passRateBins = [
  '0..0',
  '0<..<0.2',
  '0.2..<0.4',
  '0.4..<0.6',
  '0.6..<0.8',
  '0.8..<1',
  '1..1',
]
