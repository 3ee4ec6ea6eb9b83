import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64'
import { uniformInt } from 'pure-rand/distribution/uniformInt'
import { mersenne } from 'pure-rand/generator/mersenne'
import { fingerprint } from './fingerprint'

export interface Random {
  /** From `min` to `max`, both included. */
  int(min: number, max: number): number
  chance(probability: number): boolean
  pick<T>(items: readonly T[]): T
  shuffled<T>(items: readonly T[]): T[]
}

/** The same seed gives the same draws on every machine. */
export function seededRandom(...seed: (string | number)[]): Random {
  const generator = mersenne(fingerprint(seed.join('\n')))
  const int = (min: number, max: number) => uniformInt(generator, min, max)
  return {
    int,
    chance: (probability) => uniformFloat64(generator) < probability,
    pick: (items) => items[int(0, items.length - 1)]!,
    shuffled: (items) =>
      items
        .map((item) => ({ item, rank: uniformFloat64(generator) }))
        .sort((a, b) => a.rank - b.rank)
        .map(({ item }) => item),
  }
}
