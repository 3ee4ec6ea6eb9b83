import { useOutboxState } from '../outbox/outbox-provider'
import type { Sample } from './sample'

/** A sample's saved reviews, then those still on their way. An undo only marks what it undoes. */
export function useReviews({ id, reviews, reviewer }: Sample) {
  const unsaid = { undoes: null, note: null, ruling: false, createdAt: null }
  const waiting = useOutboxState()
    .pending.filter((entry) => entry.sampleId === id)
    .filter(({ request }) => !reviews.some((review) => review.id === request.id))
    .map((entry) => ({ ...unsaid, ...entry.request, reviewer: entry.reviewer ?? reviewer }))
  const all = [...reviews, ...waiting]
  const undone = new Set(all.map(({ undoes }) => undoes))
  return all
    .filter(({ decision }) => decision !== 'undo')
    .map((review) => ({ ...review, undone: undone.has(review.id) }))
}
