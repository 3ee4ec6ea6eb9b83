import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query'
import { isTRPCClientError } from '@trpc/client'
import { z } from 'zod'
import { useTRPC, useTRPCClient, type Inputs } from '../shell/api'
import { plural } from '../ui/format'

export type BulkRequest = Omit<Inputs['samples']['bulk'], 'batch'>

/** What to say of the last bulk action, and its batch while that can be undone. */
const lastSchema = z.object({ text: z.string(), batch: z.uuid().optional() }).nullable()

/** Bulk verdicts. The last is remembered by the tab, so that Undo outlives a reload. */
export function useBulk(dataset: string) {
  const [trpc, client, queries] = [useTRPC(), useTRPCClient(), useQueryClient()]
  const key = `verievol.bulk.1.${dataset}`
  const { data: last } = useQuery({
    queryKey: [key],
    queryFn: () => lastSchema.parse(JSON.parse(sessionStorage.getItem(key) ?? 'null')),
  })
  function remember(next: z.infer<typeof lastSchema>) {
    sessionStorage.setItem(key, JSON.stringify(next))
    queries.setQueryData([key], next)
  }
  function onSettled() {
    for (const part of [trpc.samples, trpc.review, trpc.datasets]) {
      void queries.invalidateQueries(part.pathFilter())
    }
  }

  const apply = useMutation({
    async mutationFn(request: BulkRequest) {
      const batch = crypto.randomUUID()
      const asked = plural(request.expected, 'sample')
      remember({
        batch,
        text: `A verdict on ${asked} was sent, and is not known to have finished.`,
      })
      try {
        const { done, skipped } = await client.samples.bulk.mutate({ ...request, batch })
        const samples = plural(done, 'sample')
        const said =
          request.decision === 'reject' ? `Rejected ${samples}.` : `Marked ${samples} as bad.`
        const rest = skipped
          ? ` Skipped ${plural(skipped, 'sample')} with no attempt to judge.`
          : ''
        remember({ batch, text: said + rest })
      } catch (error) {
        if (isTRPCClientError(error) && error.data?.code === 'BAD_REQUEST') remember(last ?? null)
        throw error
      }
    },
    onSettled,
  })
  const undo = useMutation(
    trpc.samples.undoBulk.mutationOptions({
      onSuccess: ({ done }) => remember({ text: `Undid ${plural(done, 'verdict')}.` }),
      onSettled,
    }),
  )
  return { last, apply, undo, dismiss: () => remember(null) }
}

export type Bulk = ReturnType<typeof useBulk>
