import { keepPreviousData, useQuery } from '@tanstack/react-query'
import type { Policy } from '@/core/release/policy'
import { useTRPCClient } from '../shell/api'

const TYPING_MS = 250

/** What a policy would let in. Each preview reads every sample, so one that is outdated is stopped. */
export function usePreview(dataset: string, policy: Policy) {
  const client = useTRPCClient()
  return useQuery({
    queryKey: ['release-preview', dataset, policy],
    async queryFn({ signal }) {
      await new Promise((resolve) => setTimeout(resolve, TYPING_MS))
      signal.throwIfAborted()
      return client.releases.preview.mutate({ dataset, policy }, { signal })
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
    retry: false,
    refetchOnWindowFocus: false,
  })
}
