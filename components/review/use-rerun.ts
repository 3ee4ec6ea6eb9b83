import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query'
import type { RerunRequest } from '@/core/review/rerun'
import { unwrap, useRunActions } from '../runs/run-actions'
import { useTRPC } from '../shell/api'

export const useEndpoints = () => useQuery(useTRPC().endpoints.list.queryOptions())

/** Starts a re-run, which the sample's query then follows. */
export function useRerun(dataset: string, id: number) {
  const [trpc, queries, actions] = [useTRPC(), useQueryClient(), useRunActions()]
  return useMutation({
    async mutationFn(request: Omit<RerunRequest, 'sampleId'>) {
      await unwrap(actions.rerun({ sampleId: id, ...request }))
      await queries.invalidateQueries(trpc.review.sample.queryFilter({ dataset, id }))
    },
  })
}
