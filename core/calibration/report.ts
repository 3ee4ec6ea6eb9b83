import { z } from 'zod'

/** Appendix B's four. */
export const configurations = {
  raw: 'One plain call; every answer is taken',
  single: 'One solver, with tools and the verifier',
  voting: 'Voting solvers and the verifier, without Python',
  full: 'All of it: what a verify run does',
} as const
export type Configuration = keyof typeof configurations
export const configurationSchema = z.enum(Object.keys(configurations) as Configuration[])

export const trialResultSchema = z.object({
  answer: z.string().nullable(),
  accepted: z.boolean(),
  right: z.boolean(),
  calls: z.int(),
  tokens: z.int(),
  cost: z.number().nullable(),
  ms: z.number(),
})
export type TrialResult = z.infer<typeof trialResultSchema>

export interface Proportion {
  count: number
  of: number
  /** The 95% Wilson interval. With nothing to count, it is 0 to 1. */
  low: number
  high: number
}

const Z = 1.959964

export function proportion(count: number, of: number): Proportion {
  if (of === 0) return { count, of, low: 0, high: 1 }
  const centre = count + Z ** 2 / 2
  const spread = Z * Math.sqrt((count * (of - count)) / of + Z ** 2 / 4)
  const bound = (side: number) => Math.min(1, Math.max(0, (centre + side * spread) / (of + Z ** 2)))
  return { count, of, low: bound(-1), high: bound(1) }
}

export interface ConfigurationReport {
  configuration: Configuration
  /** Seeds whose final answer is right, accepted or not. */
  accuracy: Proportion
  yield: Proportion
  /** Of the accepted: the error rate that a training set would have. */
  wrongAccepts: Proportion
  /** Means for one seed. The cost is null unless every call had a price. */
  calls: number
  tokens: number
  cost: number | null
  /** The median for one seed, of model time in sequence. */
  ms: number
}

export function reportOn(
  configuration: Configuration,
  trials: readonly TrialResult[],
): ConfigurationReport {
  const accepted = trials.filter((trial) => trial.accepted)
  const mean = (of: (trial: TrialResult) => number) =>
    trials.reduce((sum, trial) => sum + of(trial), 0) / (trials.length || 1)
  return {
    configuration,
    accuracy: proportion(trials.filter(({ right }) => right).length, trials.length),
    yield: proportion(accepted.length, trials.length),
    wrongAccepts: proportion(accepted.filter(({ right }) => !right).length, accepted.length),
    calls: mean(({ calls }) => calls),
    tokens: mean(({ tokens }) => tokens),
    cost:
      trials.length > 0 && trials.every(({ cost }) => cost !== null)
        ? mean(({ cost }) => cost!)
        : null,
    ms: trials.map(({ ms }) => ms).sort((a, b) => a - b)[trials.length >> 1] ?? 0,
  }
}
