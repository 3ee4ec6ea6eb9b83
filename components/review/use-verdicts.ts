import { useState } from 'react'
import type { ReviewRequest } from '@/core/review/review'
import type { Draft } from '../outbox/outbox'
import { useOutbox, useOutboxState } from '../outbox/outbox-provider'
import type { Ruling, Sample } from './sample'

/** Gives verdicts to the outbox, and remembers those that this screen can still undo. */
export function useVerdicts(dataset: string) {
  const outbox = useOutbox()
  const { refused } = useOutboxState()
  const [given, setGiven] = useState<Draft[]>([])
  const standing = given.filter(({ request }) => !refused.some((r) => r.request.id === request.id))

  function give(sample: Sample, attempt: { id: number; createdAt: string }, ruling: Ruling) {
    // Doubts that an earlier review settled are off the screen; repeating it must not reopen them.
    const settled = sample.reviews.findLast(({ attemptId }) => attemptId === attempt.id)
    const shownDoubts = [...new Set([...sample.doubts, ...(settled?.shownDoubts ?? [])])]
    const seen = { id: crypto.randomUUID(), attemptId: attempt.id, shownDoubts }
    const request: ReviewRequest = { ...ruling, ...seen }
    const draft = { dataset, sampleId: sample.id, attemptCreatedAt: attempt.createdAt, request }
    outbox.add(draft)
    setGiven(
      ruling.decision === 'undo'
        ? standing.filter(({ request }) => request.id !== ruling.undoes)
        : [...standing, draft],
    )
  }

  const last = standing.at(-1)
  function undoLast() {
    if (!last) return
    const { id: undoes, attemptId } = last.request
    outbox.add({
      ...last,
      request: { id: crypto.randomUUID(), attemptId, decision: 'undo', undoes },
    })
    setGiven(standing.slice(0, -1))
  }

  return { give, last, undoLast, count: standing.length }
}

export type Verdicts = ReturnType<typeof useVerdicts>
