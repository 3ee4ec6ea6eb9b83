import type { ReviewRequest } from '@/core/review/review'
import type { Outputs } from '../shell/api'

/** What the server sends: in blind mode only the figure and the question, at first. */
export type SentSample = Outputs['review']['sample']
export type Sample = Extract<SentSample, { blind: false }>
export type BlindSample = Extract<SentSample, { blind: true }>
export type Attempt = NonNullable<Sample['attempt']>

type Without<T, Key extends PropertyKey> = T extends unknown ? Omit<T, Key> : never

/** What a reviewer says, before it is tied to the attempt on screen. */
export type Statement = Without<ReviewRequest, 'id' | 'attemptId' | 'shownDoubts'>

/** The attempt after the one on screen, if any: a re-run that is under way or has failed. */
export function laterAttempt({ attempt, attempts }: Sample) {
  const latest = attempts.at(-1)
  const unfinished = latest?.verdict === 'pending' || latest?.verdict === 'failed'
  return unfinished && latest.id !== attempt?.id ? latest : undefined
}

export const isBeingVerified = (sample: SentSample): boolean =>
  !sample.blind &&
  sample.attempts.some(({ verdict, run }) => verdict === 'pending' && run?.state === 'running')

/** Changes whenever there is something new to judge. */
export const showingOf = (sample: SentSample): string =>
  `${sample.id}/${sample.blind || `${sample.attempt?.id}/${sample.attempt?.verdict}`}`

export const blindAnswerOf = ({ reviews, reviewer }: Sample) =>
  reviews.find((review) => review.decision === 'blind-answer' && review.reviewer === reviewer)
