import { useMutation, useQueryClient } from '@tanstack/react-query'
import { useState } from 'react'
import { useTRPC, type Outputs } from '../shell/api'
import { useIsAllowed } from '../shell/me'
import { Badge, SimulatedBadge } from '../ui/badge'
import { Button } from '../ui/button'
import { Confirm } from '../ui/confirm'
import { Notice } from '../ui/notice'

export function EndpointRow({ endpoint }: { endpoint: Outputs['endpoints']['list'][number] }) {
  const { id, name, source, baseUrl, model, hasKey, simulated, prices } = endpoint
  const [trpc, queries] = [useTRPC(), useQueryClient()]
  const isAdmin = useIsAllowed('admin')
  const [deleting, setDeleting] = useState(false)
  const test = useMutation(trpc.endpoints.test.mutationOptions())
  const remove = useMutation(
    trpc.endpoints.delete.mutationOptions({
      onSuccess: () => queries.invalidateQueries(trpc.endpoints.pathFilter()),
    }),
  )
  const error = remove.error ?? test.error
  return (
    <li aria-label={name} className="space-y-2 px-4 py-2.5">
      <div className="flex items-center gap-2">
        <div className="min-w-0 flex-1">
          <p className="flex items-center gap-2">
            <span className="truncate font-medium">{name}</span>
            {simulated && <SimulatedBadge />}
            {baseUrl && <Badge>{hasKey ? 'Has a key' : 'No key'}</Badge>}
            {prices && (
              <Badge>
                ${prices.prompt} in, ${prices.completion} out, a million tokens
              </Badge>
            )}
          </p>
          <p className="truncate text-soft">
            {baseUrl
              ? `${model} at ${baseUrl}`
              : 'Built in. It answers only about the drawn figures.'}
          </p>
        </div>
        {isAdmin && baseUrl && (
          <Button busy={test.isPending} onClick={() => test.mutate({ id })}>
            Test
          </Button>
        )}
        {isAdmin && source === 'saved' && (
          <Button variant="danger" busy={remove.isPending} onClick={() => setDeleting(true)}>
            Delete
          </Button>
        )}
      </div>
      {test.data && <Notice tone={test.data.ok ? 'good' : 'bad'}>{test.data.message}</Notice>}
      {error && <Notice tone="bad">{error.message}</Notice>}
      {deleting && (
        <Confirm
          title="Delete this endpoint?"
          action="Delete endpoint"
          onConfirm={() => remove.mutate({ id })}
          onClose={() => setDeleting(false)}
        >
          “{name}” and its key will be removed. What its runs made is kept.
        </Confirm>
      )}
    </li>
  )
}
