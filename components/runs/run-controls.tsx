import { useMutation } from '@tanstack/react-query'
import { Pause, Play, RotateCw } from 'lucide-react'
import { useState } from 'react'
import { budgets, spentBudget } from '@/core/budget'
import { Button } from '../ui/button'
import { Confirm } from '../ui/confirm'
import { Field, numberIn } from '../ui/field'
import { Notice } from '../ui/notice'
import { unwrap, useRunActions, type Outcome } from './run-actions'
import { failuresOf, type Run } from './run-summary'

export function RunControls({ run, onChange }: { run: Run; onChange: () => Promise<unknown> }) {
  const actions = useRunActions()
  const [cancelling, setCancelling] = useState(false)
  const { mutate, isPending, error } = useMutation({
    mutationFn: (action: () => Promise<Outcome<void>>) => unwrap(action()),
    onSettled: onChange,
  })
  const { id, state } = run
  const canGoOn = state === 'paused' || (state === 'done' && failuresOf(run) > 0)
  const spent = spentBudget(run)
  if (state !== 'running' && !canGoOn) return null

  return (
    <form
      className="flex flex-wrap items-end gap-2"
      onSubmit={(event) => {
        event.preventDefault()
        const budget = spent ? { [spent]: numberIn(event.currentTarget, spent) } : {}
        mutate(() => actions.resume(id, budget))
      }}
    >
      {spent && (
        <Field key={spent} label={`New ${budgets[spent].label.toLowerCase()}`}>
          <input
            name={spent}
            type="number"
            required
            min={run[spent]!}
            step={spent === 'maxCost' ? 'any' : 1}
            defaultValue={run[spent]! * 2}
          />
        </Field>
      )}
      {canGoOn ? (
        <Button key="resume" type="submit" variant="primary" disabled={isPending}>
          {state === 'paused' ? <Play /> : <RotateCw />}
          {state === 'paused' ? 'Resume' : 'Retry failed'}
        </Button>
      ) : (
        <Button key="pause" disabled={isPending} onClick={() => mutate(() => actions.pause(id))}>
          <Pause /> Pause
        </Button>
      )}
      {state !== 'done' && (
        <Button variant="danger" disabled={isPending} onClick={() => setCancelling(true)}>
          Cancel run
        </Button>
      )}
      {error && <Notice tone="bad">{error.message}</Notice>}
      {cancelling && (
        <Confirm
          title={`Cancel run ${id}?`}
          action="Cancel the run"
          onConfirm={() => mutate(() => actions.cancel(id))}
          onClose={() => setCancelling(false)}
        >
          What it has finished is kept, and its other seeds are open to a new run. A cancelled run
          cannot be resumed.
        </Confirm>
      )}
    </form>
  )
}
