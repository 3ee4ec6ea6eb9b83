import { z } from 'zod'
import { compareAnswers, type Contract } from '@/core/answers'

const rate = z.number().min(0).max(1)

/** RL takes the pass rates strictly between these bounds (algorithm 1, line 15). */
export const bandSchema = z
  .object({ min: rate.default(0), max: rate.default(1) })
  .refine(({ min, max }) => min < max, 'the lower pass rate must be below the upper')
export type Band = z.infer<typeof bandSchema>

export const DEFAULT_BAND: Band = bandSchema.parse({})

export type Difficulty = 'unknown' | 'too-hard' | 'in-band' | 'too-easy'

export function difficultyOf(passRate: number | null, { min, max }: Band): Difficulty {
  if (passRate === null) return 'unknown'
  return passRate <= min ? 'too-hard' : passRate >= max ? 'too-easy' : 'in-band'
}

/** Without rollouts nothing is known against a sample, so it is admitted. */
export const isAdmitted = (passRate: number | null, band: Band): boolean =>
  ['unknown', 'in-band'].includes(difficultyOf(passRate, band))

export const passes = (answer: string, label: string, contract: Contract): boolean =>
  answer !== '' && compareAnswers(answer, label, contract).outcome === 'equal'

export function scoreRollouts(
  answers: readonly string[],
  label: string | null,
  contract: Contract,
): { passRate: number | null; priority: number | null } {
  if (label === null || answers.length === 0) return { passRate: null, priority: null }
  const passRate =
    answers.filter((answer) => passes(answer, label, contract)).length / answers.length
  // The variance of the reward, scaled to 1: it is what gives GRPO an advantage to learn from.
  return { passRate, priority: 4 * passRate * (1 - passRate) }
}
