import { z } from 'zod'
import type { Random } from '@/core/random'
import { contracts } from './contracts'
import type { Operator } from './operators'
import { skills } from './skills'

const tallySchema = z.object({ tried: z.number().min(0), paid: z.number().min(0) })

/** By operator id, on one route. */
export const yieldsSchema = z.record(z.string(), tallySchema)
export type Yields = z.infer<typeof yieldsSchema>

/** However badly an operator has done, it keeps this much of its usual chance. */
export const FLOOR = 0.3
/** A record counts for as much as what was expected of it once it has this many tries. */
const PRIOR_TRIES = 6
/** A universal skill says less about what to ask, so it is drawn less often. */
const UNIVERSAL_WEIGHT = 0.4

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0)

function normalised(weights: readonly number[]): number[] {
  const total = sum(weights)
  return weights.map((weight) => weight / total)
}

/** Each custom operator stands as a skill of its own. */
const skillOf = ({ id, skill }: Operator) => (skill === 'custom' ? id : skill)

/** Skills get like shares, however many contracts each has, and divide them by contract. */
function usualChances(pool: readonly Operator[]): number[] {
  const weightOf = ({ contract }: Operator) => contracts[contract].weight
  return normalised(
    pool.map((operator) => {
      const siblings = pool.filter((other) => skillOf(other) === skillOf(operator))
      const isUniversal = operator.skill !== 'custom' && skills[operator.skill].universal
      return (
        ((isUniversal ? UNIVERSAL_WEIGHT : 1) * weightOf(operator)) / sum(siblings.map(weightOf))
      )
    }),
  )
}

/** Few operators are tried often, so each borrows from those with its skill or its contract. */
function expectedYields(pool: readonly Operator[], yields: Yields): number[] {
  const rateOf = (operators: readonly Operator[], expected: number) => {
    const tallies = operators.flatMap(({ id }) => yields[id] ?? [])
    const paid = sum(tallies.map(({ paid, tried }) => Math.min(paid, tried)))
    return (paid + PRIOR_TRIES * expected) / (sum(tallies.map(({ tried }) => tried)) + PRIOR_TRIES)
  }
  const overall = rateOf(pool, 0.5)
  return pool.map((operator) => {
    const others = pool.filter((other) => other !== operator)
    const bySkill = rateOf(
      others.filter((other) => skillOf(other) === skillOf(operator)),
      overall,
    )
    const byContract = rateOf(
      others.filter((other) => other.contract === operator.contract),
      overall,
    )
    return rateOf([operator], Math.min(1, (bySkill * byContract) / overall))
  })
}

/** Each operator's chance of being a seed's first draw, in the pool's order. */
export function chancesOf(pool: readonly Operator[], yields?: Yields): number[] {
  const usual = usualChances(pool)
  if (!yields) return usual
  // Squared, so that twice the yield earns four times the draws.
  const earned = normalised(expectedYields(pool, yields).map((rate, i) => usual[i]! * rate ** 2))
  return usual.map((chance, index) => FLOOR * chance + (1 - FLOOR) * earned[index]!)
}

/** No skill comes twice while another is unused, and no operator while another is. */
export function drawOperators(
  pool: readonly Operator[],
  count: number,
  random: Random,
  yields?: Yields,
): Operator[] {
  const chances = chancesOf(pool, yields)
  const entries = pool.map((operator, index) => ({ operator, chance: chances[index]! }))
  const drawn: Operator[] = []
  while (drawn.length < count) {
    const unused = entries.filter(({ operator }) => !drawn.includes(operator))
    const fresh = unused.filter(({ operator }) => !drawn.map(skillOf).includes(skillOf(operator)))
    const open = [fresh, unused].find(({ length }) => length > 0) ?? entries
    let left = (random.int(0, 2 ** 30 - 1) / 2 ** 30) * sum(open.map(({ chance }) => chance))
    drawn.push((open.find(({ chance }) => (left -= chance) < 0) ?? open.at(-1)!).operator)
  }
  return drawn
}
