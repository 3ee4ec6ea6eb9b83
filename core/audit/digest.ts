import type { Contract } from '@/core/answers'
import { isDecided } from '@/core/review/review'
import type { TraceEvent } from '@/core/trace/events'
import { finalAnswerOf } from '@/core/verify/final-answer'
import { profileOf, profileSchema, type Profile } from './gate'
import { patternOf } from './signs'

/** Starts every digest. Raise it with any change to the gate or the signs: traces are then read again. */
export const DIGEST_VERSION = 'v1 '

/**
 * All that what-if and the queue of likely errors need of a trace, as a short text that is equal
 * for attempts which they treat alike. Null without a verdict, since the trace may still change.
 */
export function digestOf(
  { verdict, answer }: { verdict: string; answer: string | null },
  events: readonly TraceEvent[],
  contract: Contract,
): string | null {
  if (!isDecided(verdict)) return null
  const final = finalAnswerOf(events, contract)
  const profile = JSON.stringify(profileOf(events, final, answer))
  return `${DIGEST_VERSION}${final ? patternOf(events, final) : 0} ${profile}`
}

export function readDigest(digest: string): { pattern: number; profile: Profile } {
  const [, pattern, profile] = digest.split(' ')
  return { pattern: Number(pattern), profile: profileSchema.parse(JSON.parse(profile!)) }
}
