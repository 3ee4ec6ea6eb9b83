import type { Random } from '@/core/random'

/** One key of a table with the share that it states, or none with the share left over. */
export function drawFrom<Key extends string>(
  shares: Record<Key, number>,
  random: Random,
): Key | undefined {
  let left = random.int(0, 999_999) / 1_000_000
  return (Object.keys(shares) as Key[]).find((key) => (left -= shares[key]) < 0)
}

export const confidence = (random: Random, lowPercent: number, highPercent: number): number =>
  random.int(lowPercent, highPercent) / 100
