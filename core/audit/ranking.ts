import { signNames, signs, signsIn } from './signs'

/** An accepted sample. */
export interface Suspect {
  id: number
  pattern: number
  /** A reviewer's finding. Null without one. */
  isWrong: boolean | null
}

const PRIOR = {
  base: -4.5,
  ...Object.fromEntries(signNames.map((name) => [name, signs[name].prior])),
}
const ROUNDS = 100

const BATCH = { ranked: 40, random: 10 }

/**
 * Gives the chance that a label with these signs is wrong: a logistic regression on the verdicts so
 * far, with a standard normal prior around each starting weight, so that a few verdicts move it little.
 */
export function fitChance(suspects: readonly Suspect[]): (pattern: number) => number {
  const weights: Record<string, number> = { ...PRIOR }
  const termsOf = (pattern: number) => ['base', ...signsIn(pattern)]
  const chanceOf = (terms: string[]) =>
    1 / (1 + Math.exp(-terms.reduce((sum, term) => sum + weights[term]!, 0)))

  const cells = new Map<number, { terms: string[]; seen: number; wrong: number }>()
  for (const { pattern, isWrong } of suspects) {
    if (isWrong === null) continue
    const cell = cells.get(pattern) ?? { terms: termsOf(pattern), seen: 0, wrong: 0 }
    cells.set(pattern, { ...cell, seen: cell.seen + 1, wrong: cell.wrong + Number(isWrong) })
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const [term, prior] of Object.entries(PRIOR)) {
      let [slope, curve] = [prior - weights[term]!, 1]
      for (const { terms, seen, wrong } of cells.values()) {
        if (!terms.includes(term)) continue
        const chance = chanceOf(terms)
        slope += wrong - seen * chance
        curve += seen * chance * (1 - chance)
      }
      // Newton's step, which unbounded would overshoot where the curve is flat.
      weights[term]! += Math.max(-1, Math.min(1, slope / curve))
    }
  }
  const chances = Array.from({ length: 2 ** signNames.length }, (_, at) => chanceOf(termsOf(at)))
  return (pattern) => chances[pattern]!
}

/**
 * The next samples to review. `suspects` come in a fixed random order, whose first unreviewed ones
 * join each batch: an error that every model shares shows no sign.
 */
export function nextBatch(suspects: readonly Suspect[]) {
  const chanceOf = fitChance(suspects)
  const waiting = suspects.filter(({ isWrong }) => isWrong === null)
  const random = waiting.splice(0, BATCH.random)
  const ranked = waiting.sort((a, b) => chanceOf(b.pattern) - chanceOf(a.pattern))
  return [...ranked.slice(0, BATCH.ranked), ...random].map((suspect) => ({
    id: suspect.id,
    chance: chanceOf(suspect.pattern),
    signs: signsIn(suspect.pattern),
    isRandom: random.includes(suspect),
  }))
}

/** The reviewed start of the random order is a fair sample, however the rest was chosen. */
export function randomReviews(suspects: readonly Suspect[]) {
  const end = suspects.findIndex(({ isWrong }) => isWrong === null)
  const start = end < 0 ? suspects : suspects.slice(0, end)
  return { reviews: start.length, wrong: start.filter(({ isWrong }) => isWrong).length }
}
