import { seededRandom } from '@/core/random'
import type { Fact } from '../figures/fact'
import type { Figure } from '../figures/kinds'
import { rates } from './rates'

export interface Misreading {
  fact: Fact
  value: number
}

const lookAlikes = ['8', '7', '7', '8', '9', '6', '58', '12', '36', '4']

/** What a value might be taken for: a neighbour, or the same with a digit that looks alike. */
export function misreadingsOf(fact: Fact): Misreading[] {
  const digits = fact.value < 10 ? [] : [...`${fact.value}`]
  const confused = digits.flatMap((digit, place) =>
    // Nobody takes 140 for 740.
    place < digits.length - 2
      ? []
      : [...lookAlikes[Number(digit)]!].map((other) => Number(digits.with(place, other).join(''))),
  )
  return [...new Set([fact.value - 1, fact.value + 1, ...confused])].map((value) => ({
    fact,
    value,
  }))
}

/** It belongs to the figure, so the reader, who never sees a question, shares it too. */
export function blindSpotOf({ id, facts }: Figure): Misreading | undefined {
  const random = seededRandom('blind spot', id)
  return random.chance(rates.blindSpot) ? random.pick(misreadingsOf(random.pick(facts))) : undefined
}

export const valueSeen = (fact: Fact, misreading?: Misreading): number =>
  misreading?.fact === fact ? misreading.value : fact.value
