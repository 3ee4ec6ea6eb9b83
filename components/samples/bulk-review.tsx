import { useState } from 'react'
import { errorTypes, errorTypeSchema } from '@/core/review/review'
import { useKeys } from '../review/use-keys'
import { Button } from '../ui/button'
import { Dialog } from '../ui/dialog'
import { Field, textIn } from '../ui/field'
import { plural } from '../ui/format'
import { Notice } from '../ui/notice'
import { describeFilter } from './sample-filter'
import type { Bulk, BulkRequest } from './use-bulk'

interface Props extends Omit<BulkRequest, 'errorType'> {
  bulk: Bulk
  onDone: () => void
  onClose: () => void
}

export function BulkDialog({ bulk: { apply }, onDone, onClose, ...request }: Props) {
  // The figure that the reviewer agrees to must not change under their hand.
  const [expected] = useState(request.expected)
  const rejecting = request.decision === 'reject'
  const samples = plural(expected, 'sample')
  const action = rejecting ? `Reject ${samples}` : `Mark ${samples} as bad`
  return (
    <Dialog title={`${action}?`} onClose={onClose}>
      <form
        className="flex flex-col gap-3"
        onSubmit={(event) => {
          event.preventDefault()
          const errorType = errorTypeSchema.safeParse(textIn(event.currentTarget, 'error')).data
          apply.mutate(
            { ...request, expected, errorType: errorType ?? null },
            { onSuccess: onDone },
          )
        }}
      >
        <p className="font-medium wrap-anywhere">{describeFilter(request.selection.filter)}</p>
        <p className="text-soft">
          {rejecting
            ? 'Each stays out of training sets.'
            : 'Each stays out of training sets, whatever a later attempt finds.'}{' '}
          This replaces your earlier verdicts on them, and can be undone.
        </p>
        {rejecting && (
          <Field label="Error type">
            <select name="error">
              <option value="">None</option>
              {Object.entries(errorTypes).map(([type, label]) => (
                <option key={type} value={type}>
                  {label}
                </option>
              ))}
            </select>
          </Field>
        )}
        {apply.error && <Notice tone="bad">{apply.error.message}</Notice>}
        <Button type="submit" variant="danger" className="self-end" busy={apply.isPending}>
          {action}
        </Button>
      </form>
    </Dialog>
  )
}

export function BulkNotice({ bulk: { last, apply, undo, dismiss } }: { bulk: Bulk }) {
  const busy = apply.isPending || undo.isPending
  const batch = busy ? undefined : last?.batch
  const undoLast = batch !== undefined && (() => undo.mutate({ batch }))
  useKeys({ u: undoLast })
  if (!last) return null
  return (
    <div className="border-b px-4 py-2">
      <Notice
        tone={undo.error ? 'bad' : 'neutral'}
        busy={busy}
        action={
          !busy && (
            <>
              {undoLast && (
                <Button small title="Undo (U)" onClick={undoLast}>
                  Undo
                </Button>
              )}
              <Button small variant="quiet" onClick={dismiss}>
                Dismiss
              </Button>
            </>
          )
        }
      >
        {busy ? 'Saving verdicts…' : (undo.error?.message ?? last.text)}
      </Notice>
    </div>
  )
}
