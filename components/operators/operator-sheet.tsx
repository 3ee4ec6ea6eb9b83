import { useMutation, useQueryClient } from '@tanstack/react-query'
import { useState } from 'react'
import type { Operator } from '@/core/evolve/operators'
import { useTRPC } from '../shell/api'
import { samplesPath } from '../shell/paths'
import { Button, LinkButton } from '../ui/button'
import { Confirm } from '../ui/confirm'
import { Dialog } from '../ui/dialog'
import { Notice } from '../ui/notice'
import { OperatorPrompt } from './operator-prompt'

interface Props {
  dataset: string
  operator: Operator
  onCopy: () => void
  onClose: () => void
}

export function OperatorSheet({ dataset, operator, onCopy, onClose }: Props) {
  const [trpc, queries] = [useTRPC(), useQueryClient()]
  const [deleting, setDeleting] = useState(false)
  const remove = useMutation(
    trpc.runs.operators.delete.mutationOptions({
      onSuccess: () => queries.invalidateQueries(trpc.runs.operators.pathFilter()).then(onClose),
    }),
  )
  return (
    <Dialog sheet title={operator.title} onClose={onClose}>
      <div className="mb-3 flex items-center gap-2">
        <code className="source flex-1">
          {operator.id}
          {operator.source === 'custom' && ` · on ${operator.routes.join(', ')}`}
        </code>
        <LinkButton href={samplesPath(dataset, { operator: operator.id })}>Its samples</LinkButton>
        {operator.source === 'custom' && (
          <>
            <Button onClick={onCopy}>Copy and change</Button>
            <Button variant="danger" onClick={() => setDeleting(true)}>
              Delete
            </Button>
          </>
        )}
      </div>
      {remove.error && <Notice tone="bad">{remove.error.message}</Notice>}
      <OperatorPrompt operator={operator} />
      {deleting && (
        <Confirm
          title="Delete this operator?"
          action="Delete operator"
          onConfirm={() => remove.mutate({ name: operator.title })}
          onClose={() => setDeleting(false)}
        >
          Its samples stay, and runs that have started go on using it.
        </Confirm>
      )}
    </Dialog>
  )
}
