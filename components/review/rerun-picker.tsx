import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query'
import { unwrap, useRunActions } from '../runs/run-actions'
import { useTRPC } from '../shell/api'
import { SimulatedBadge } from '../ui/badge'
import { LinkButton } from '../ui/button'
import { Notice } from '../ui/notice'
import { KeyButton } from './key-button'
import type { Sample } from './sample'

interface Props {
  dataset: string
  sample: Sample
  onDone: () => void
}

/** A re-run may cost money, so it takes a second key, which also names the endpoint. */
export function RerunPicker({ dataset, sample, onDone }: Props) {
  const [trpc, queries, actions] = [useTRPC(), useQueryClient(), useRunActions()]
  const endpoints = useQuery(trpc.endpoints.list.queryOptions())
  const rerun = useMutation({
    async mutationFn(endpoint: string) {
      await unwrap(actions.rerun({ sampleId: sample.id, endpoint }))
      await queries.invalidateQueries(trpc.review.sample.queryFilter({ dataset, id: sample.id }))
    },
    onSuccess: onDone,
  })
  const error = rerun.error ?? endpoints.error
  return (
    <div role="group" aria-label="Endpoint" className="flex flex-1 flex-wrap items-center gap-1.5">
      <span className="mr-1 font-medium">Re-run with</span>
      {endpoints.data?.slice(0, 9).map(({ id, name, model, simulated }, index) => (
        <KeyButton
          key={id}
          shortcut={`${index + 1}`}
          title={model}
          disabled={rerun.isPending}
          busy={rerun.isPending && rerun.variables === id}
          onPress={() => rerun.mutate(id)}
        >
          <span className="max-w-48 truncate">{name}</span>
          {simulated && <SimulatedBadge />}
        </KeyButton>
      ))}
      <LinkButton variant="quiet" href="/settings">
        Add an endpoint
      </LinkButton>
      {error && <Notice tone="bad">{error.message}</Notice>}
    </div>
  )
}
