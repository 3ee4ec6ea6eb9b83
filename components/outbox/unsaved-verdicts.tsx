'use client'

import { describeReview } from '../review/describe-review'
import { reviewPath } from '../shell/paths'
import { Button, buttonClass } from '../ui/button'
import { plural } from '../ui/format'
import { Notice } from '../ui/notice'
import { useOutbox, useOutboxState } from './outbox-provider'

/** On every screen, since a refusal can arrive after the reviewer has moved on. */
export function UnsavedVerdicts() {
  const outbox = useOutbox()
  const { pending, refused, trouble, volatile } = useOutboxState()
  if (!trouble && !refused.length) return null
  return (
    <div className="flex max-h-40 shrink-0 flex-col gap-1 overflow-y-auto border-b p-1.5">
      {trouble && (
        <Notice tone="warn" busy>
          {trouble} {plural(pending.length, 'verdict')} will be sent when that is over
          {volatile ? ': keep this tab open.' : ', even after a reload.'}
        </Notice>
      )}
      {refused.map((entry) => (
        <Notice
          key={entry.request.id}
          tone="bad"
          action={
            <>
              {/* A full load, since an open review screen keeps its own place in its queue. */}
              <a
                href={reviewPath(entry.dataset, {}, entry.sampleId)}
                className={buttonClass({ small: true })}
              >
                Open sample
              </a>
              <Button small onClick={() => outbox.retry(entry)}>
                Try again
              </Button>
              <Button small onClick={() => outbox.discard(entry)}>
                Discard
              </Button>
            </>
          }
        >
          <b className="font-semibold">
            Not saved: “{describeReview(entry.request)}” on sample {entry.sampleId}.
          </b>{' '}
          {entry.refusal}
        </Notice>
      ))}
    </div>
  )
}
