import type { ReviewRequest } from '@/core/review/review'
import type { Outputs } from '../shell/api'

export type Sample = Outputs['review']['sample']
export type Attempt = NonNullable<Sample['attempt']>

type Without<T, Key extends PropertyKey> = T extends unknown ? Omit<T, Key> : never

/** What a reviewer decides, before it is tied to the attempt on screen. */
export type Ruling = Without<ReviewRequest, 'id' | 'attemptId' | 'shownDoubts'>

/** The attempt after the one on screen, if any: a re-run that is under way or has failed. */
export function laterAttempt({ attempt, attempts }: Sample) {
  const latest = attempts.at(-1)
  const unfinished = latest?.verdict === 'pending' || latest?.verdict === 'failed'
  return unfinished && latest.id !== attempt?.id ? latest : undefined
}

export const isBeingVerified = ({ attempts }: Sample): boolean =>
  attempts.some(({ verdict, run }) => verdict === 'pending' && run?.state === 'running')
