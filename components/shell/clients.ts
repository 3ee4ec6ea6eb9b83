import { QueryClient } from '@tanstack/react-query'
import {
  createTRPCClient,
  httpBatchStreamLink,
  httpLink,
  isTRPCClientError,
  splitLink,
} from '@trpc/client'
import { EXPECTED_NAME, type Me } from '@/core/access/account'
import type { AppRouter } from '@/server/trpc/router'
import { reach } from './api'

export function createQueryClient(): QueryClient {
  // The server is usually on this machine, so the browser's idea of being offline means nothing.
  const networkMode = 'always'
  return new QueryClient({
    defaultOptions: {
      queries: {
        networkMode,
        retry: (failures, error) => failures < 2 && !(isTRPCClientError(error) && error.data),
      },
      mutations: { networkMode },
    },
  })
}

export function createApiClient(me: Me) {
  const headers = me.hasAccount ? { [EXPECTED_NAME]: encodeURIComponent(me.name) } : {}
  const transport = { url: '/api/trpc', fetch: reach, headers }
  return createTRPCClient<AppRouter>({
    links: [
      // Calls are not batched: a verdict or the next sample must never wait for a slower one.
      splitLink({
        condition: ({ path }) => path === 'imports.run',
        true: httpBatchStreamLink(transport),
        false: httpLink(transport),
      }),
    ],
  })
}
