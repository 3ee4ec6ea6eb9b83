import { z } from 'zod'
import { InputError } from '@/core/errors'
import { hasChecker } from './contract'
import { checkerFor, gradeAnswer, hasRival, NO_ANSWER, pairSchema, SEVERAL_ANSWERS } from './grade'
import type { Pair } from './grade'
import { interpret } from './read'
import { declaredAnswer } from './replies/declared'
import { narrowed } from './replies/final-answer'
import { withoutEcho } from './replies/visible'

/** The paper leaves β open. */
const DEFAULT_BETA = 0.1
const betaSchema = z.number().min(0).max(1)

export const rewardRequestSchema = pairSchema.extend({
  prompt: z.string().nullish(),
  beta: betaSchema.nullish(),
})

export interface RewardRequest extends Pair {
  /** What the policy was asked. What the reply copies from it is not graded. */
  prompt?: string | null
  /** The penalty for a format error. */
  beta?: number | null
}

export interface Reward {
  reward: number
  match: boolean
  formatError: boolean
  answer: string | null
  reason: string
}

/**
 * Section 3.4: 1 for a match, less β unless the reply boxes one answer that its contract can read.
 * Only a declared answer counts, so that a number that happens to stand in the text earns nothing.
 */
export function reward({ prediction, prompt, beta, ...problem }: RewardRequest): Reward {
  const checker = checkerFor(problem)
  // A reward of 0 here would teach the policy that right answers are wrong.
  if (!checker.ok) throw new InputError(`The gold answer cannot be read. ${checker.reason}`)
  if (!hasChecker(checker.contract))
    throw new InputError('A free-form rationale has no checker, so it has no reward.')
  const score = (match: boolean, formatError: boolean, answer: string | null, reason: string) => ({
    reward: Number(match) - (formatError ? (beta ?? DEFAULT_BETA) : 0),
    match,
    formatError,
    answer,
    reason,
  })
  const declared = declaredAnswer(prompt ? withoutEcho(prediction, prompt) : prediction)
  if (!declared?.text) return score(false, true, null, NO_ANSWER)
  const text = narrowed(declared, checker.sought)
  if (hasRival(declared, text, checker)) return score(false, true, null, SEVERAL_ANSWERS)
  const { equivalent, answer, reason } = gradeAnswer(text, checker)
  return score(
    equivalent,
    !declared.isBoxed || !interpret(text, checker.contract).ok,
    answer,
    reason,
  )
}
