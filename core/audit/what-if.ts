import { MAX_TICKED } from '@/core/browse/filter'
import { Counter } from '@/core/release/summary'
import { upperBound } from './bound'
import { passageOf, switchable, type Gate, type Passage, type Profile } from './gate'
import { atMost, percent } from './percent'

/** Samples that any gate treats alike. */
export interface Group {
  profile: Profile
  wasAccepted: boolean
  topic: string
  ids: number[]
}

/** A sample of a random draw, and whether its answer was right. */
export type Audited = Pick<Group, 'profile' | 'wasAccepted'> & { isRight: boolean }

const MOST_TOPICS = 20

const sizeOf = (groups: Group[]) => groups.reduce((sum, { ids }) => sum + ids.length, 0)

function listed(groups: Group[]) {
  const ids: number[] = []
  for (const group of groups)
    if (ids.length < MAX_TICKED) ids.push(...group.ids.slice(0, MAX_TICKED - ids.length))
  return { count: sizeOf(groups), ids }
}

function topicsOf(groups: Group[]) {
  const topics = new Counter()
  for (const { topic, ids } of groups) topics.add(topic, ids.length)
  return new Map(topics.list().map(({ name, count }) => [name, count]))
}

const RISK = 0.05

/** Accepted and rejected samples are drawn apart, so each side is weighed by its size. */
function errorOf(accepted: Group[], audited: Audited[]) {
  const sides = [true, false]
    .map((side) => ({
      size: sizeOf(accepted.filter(({ wasAccepted }) => wasAccepted === side)),
      drawn: audited.filter(({ wasAccepted }) => wasAccepted === side),
    }))
    .filter(({ size }) => size > 0)
  if (sides.length === 0 || sides.some(({ drawn }) => drawn.length === 0)) return null
  const error = { rate: 0, upper: 0, reviews: 0 }
  for (const { size, drawn } of sides) {
    const [weight, wrong] = [
      size / sizeOf(accepted),
      drawn.filter(({ isRight }) => !isRight).length,
    ]
    error.rate += (weight * wrong) / drawn.length
    error.upper += weight * upperBound(wrong, drawn.length, RISK / sides.length)
    error.reviews += drawn.length
  }
  return error
}

export const describeError = (error: ReturnType<typeof errorOf>): string =>
  error
    ? `Going by ${error.reviews} random ${error.reviews === 1 ? 'review' : 'reviews'}, about ${percent(+error.rate.toFixed(3))} of the accepted labels would be wrong, and perhaps up to ${atMost(error.upper)}. That is no certificate.`
    : 'The error rate is unknown. It needs a closed audit of a release, and one of the rejects if any are let in.'

/** What the machine's verdicts would have been under another gate. */
export function whatIf(groups: Group[], audited: Audited[], gate: Gate) {
  const passages = new Map<Profile, Passage>()
  const judged = groups.map(({ profile, wasAccepted, topic, ids }) => {
    if (!passages.has(profile)) passages.set(profile, passageOf(profile, gate))
    const { verdict, failed, isPartial } = passages.get(profile)!
    return { profile, wasAccepted, topic, ids, verdict, failed, isPartial }
  })
  const before = judged.filter(({ wasAccepted }) => wasAccepted)
  const after = judged.filter(({ verdict }) => verdict === 'accepted')
  const [topicsBefore, topicsAfter] = [topicsOf(before), topicsOf(after)]
  const passing = audited.filter(({ profile }) => passageOf(profile, gate).verdict === 'accepted')
  return {
    total: sizeOf(groups),
    before: sizeOf(before),
    after: sizeOf(after),
    gained: listed(after.filter(({ wasAccepted }) => !wasAccepted)),
    lost: listed(before.filter(({ verdict }) => verdict === 'rejected')),
    unknown: listed(judged.filter(({ verdict }) => verdict === 'unknown')),
    error: errorOf(after, passing),
    topics: [...topicsOf(groups).keys()].slice(0, MOST_TOPICS).map((topic) => ({
      topic,
      before: topicsBefore.get(topic) ?? 0,
      after: topicsAfter.get(topic) ?? 0,
    })),
    checks: switchable.map((check) => {
      const failing = judged.filter(({ failed }) => failed.includes(check))
      const alone = failing.filter(({ failed }) => failed.length === 1)
      return {
        check,
        fails: sizeOf(failing),
        alone: listed(alone.filter(({ isPartial }) => !isPartial)),
        unknown: sizeOf(alone.filter(({ isPartial }) => isPartial)),
      }
    }),
  }
}
