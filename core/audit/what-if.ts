import { MAX_TICKED } from '@/core/browse/filter'
import { Counter } from '@/core/release/summary'
import { passageOf, switchable, type Gate, type Profile } from './gate'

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
  for (const group of groups) ids.push(...group.ids.slice(0, MAX_TICKED - ids.length))
  return { count: sizeOf(groups), ids }
}

function topicsOf(groups: Group[]) {
  const topics = new Counter()
  for (const { topic, ids } of groups) topics.add(topic, ids.length)
  return new Map(topics.list().map(({ name, count }) => [name, count]))
}

/** Accepted and rejected samples are drawn apart, so each side is weighed by its size. */
function errorOf(accepted: Group[], audited: Audited[]) {
  let wrong = 0
  for (const side of [true, false]) {
    const size = sizeOf(accepted.filter(({ wasAccepted }) => wasAccepted === side))
    const drawn = audited.filter(({ wasAccepted }) => wasAccepted === side)
    if (size === 0) continue
    if (drawn.length === 0) return null
    wrong += (size * drawn.filter(({ isRight }) => !isRight).length) / drawn.length
  }
  return accepted.length > 0 ? { rate: wrong / sizeOf(accepted), reviews: audited.length } : null
}

/** What the machine's verdicts would have been under another gate. */
export function whatIf(groups: Group[], audited: Audited[], gate: Gate) {
  const judged = groups.map((group) => ({ ...group, ...passageOf(group.profile, gate) }))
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
