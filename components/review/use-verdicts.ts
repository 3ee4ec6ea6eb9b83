import { useCallback, useState } from 'react'
import { isVerdict, type ReviewRequest } from '@/core/review/review'
import type { Draft } from '../outbox/outbox'
import { useOutbox, useOutboxState } from '../outbox/outbox-provider'
import type { SentSample, Statement } from './sample'

/** Doubts that an earlier review settled are off the screen; repeating it must not reopen them. */
function doubtsShown(sample: SentSample, attemptId: number) {
  if (sample.blind) return []
  const settled = sample.reviews.findLast((r) => isVerdict(r) && r.attemptId === attemptId)
  return [...new Set([...sample.doubts, ...(settled?.shownDoubts ?? [])])]
}

/** Gives reviews to the outbox, and remembers those that this screen can still undo. */
export function useVerdicts(dataset: string) {
  const outbox = useOutbox()
  const { refused } = useOutboxState()
  const [given, setGiven] = useState<Draft[]>([])
  const standing = given.filter(({ request }) => !refused.some((r) => r.request.id === request.id))

  const give = useCallback(
    (sample: SentSample, attempt: { id: number; createdAt: string }, said: Statement) => {
      const seen = { attemptId: attempt.id, shownDoubts: doubtsShown(sample, attempt.id) }
      const request: ReviewRequest = { ...said, ...seen, id: crypto.randomUUID() }
      const { id: sampleId, reviewer } = sample
      const draft = { dataset, sampleId, reviewer, attemptCreatedAt: attempt.createdAt, request }
      outbox.add(draft)
      if (said.decision === 'undo') {
        setGiven((all) => all.filter(({ request }) => request.id !== said.undoes))
      } else if (said.decision !== 'blind-answer') setGiven((all) => [...all, draft])
    },
    [dataset, outbox],
  )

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

  return { give, last, undoLast, count: standing.filter((d) => isVerdict(d.request)).length }
}

export type Verdicts = ReturnType<typeof useVerdicts>
