'use client'

import { QueryClient, QueryClientProvider } from '@tanstack/react-query'
import {
  createTRPCClient,
  httpBatchStreamLink,
  httpLink,
  isTRPCClientError,
  splitLink,
} from '@trpc/client'
import { Tooltip } from 'radix-ui'
import { useState, type ReactNode } from 'react'
import type { AppRouter } from '@/server/trpc/router'
import { OutboxProvider } from '../outbox/outbox-provider'
import { RunActionsContext, type RunActions } from '../runs/run-actions'
import { reach, TRPCProvider } from './api'

const transport = { url: '/api/trpc', fetch: reach }

function createClients() {
  // The server is usually on this machine, so the browser's idea of being offline means nothing.
  const networkMode = 'always'
  const queryClient = new QueryClient({
    defaultOptions: {
      queries: {
        networkMode,
        retry: (failures, error) => failures < 2 && !(isTRPCClientError(error) && error.data),
      },
      mutations: { networkMode },
    },
  })
  const trpcClient = createTRPCClient<AppRouter>({
    links: [
      // Calls are not batched: a verdict or the next sample must never wait for a slower one.
      splitLink({
        condition: ({ path }) => path === 'imports.run',
        true: httpBatchStreamLink(transport),
        false: httpLink(transport),
      }),
    ],
  })
  return { queryClient, trpcClient }
}

export function Providers({ actions, children }: { actions: RunActions; children: ReactNode }) {
  const [clients] = useState(createClients)
  return (
    <QueryClientProvider client={clients.queryClient}>
      <TRPCProvider {...clients}>
        <RunActionsContext value={actions}>
          <OutboxProvider>
            <Tooltip.Provider delayDuration={150}>{children}</Tooltip.Provider>
          </OutboxProvider>
        </RunActionsContext>
      </TRPCProvider>
    </QueryClientProvider>
  )
}
