import type { Random } from '@/core/random'

export const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0)

export const range = (from: number, to: number): number[] =>
  Array.from({ length: to - from + 1 }, (_, index) => from + index)

export const distinctInts = (random: Random, count: number, min: number, max: number): number[] =>
  random.shuffled(range(min, max)).slice(0, count)

/** The item with the greatest score, or null at a tie. */
export function greatest<T>(items: readonly T[], scores: readonly number[]): T | null {
  const best = Math.max(...scores)
  const winners = items.filter((_, index) => best - scores[index]! < 1e-9)
  return winners.length === 1 ? winners[0]! : null
}

export const least = <T>(items: readonly T[], scores: readonly number[]): T | null =>
  greatest(
    items,
    scores.map((score) => -score),
  )

/** Whether `a` is the greater, or null at a tie. */
export const exceeds = (a: number, b: number): boolean | null =>
  Math.abs(a - b) < 1e-9 ? null : a > b

/** For prose: two decimal places at most. */
export const short = (value: number): string => `${Number(value.toFixed(2))}`

/** For prose, after an operator. */
export const term = (value: number): string => (value < 0 ? `(${short(value)})` : short(value))

/** "a, b and c" */
export const listed = (items: readonly (string | number)[]): string =>
  items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : items.join('')

/** "4 for May, 7 for June and 2 for July" */
export const paired = (names: readonly string[], values: readonly number[]): string =>
  listed(names.map((name, index) => `${short(values[index]!)} for ${name}`))
