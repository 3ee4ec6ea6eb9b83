'use client'

import './random-uuid'
import { QueryClientProvider, useQueryClient } from '@tanstack/react-query'
import { Tooltip } from 'radix-ui'
import { useState, type ReactNode } from 'react'
import type { Me } from '@/core/access/account'
import { SignInAgain } from '../account/sign-in-again'
import { OutboxProvider } from '../outbox/outbox-provider'
import { RunActionsContext, type RunActions } from '../runs/run-actions'
import { TRPCProvider } from './api'
import { createApiClient, createQueryClient } from './clients'
import { MeContext } from './me'

/** All that the pages need which come before signing in. */
export function Queries({ children }: { children: ReactNode }) {
  const [client] = useState(createQueryClient)
  return <QueryClientProvider client={client}>{children}</QueryClientProvider>
}

export function Providers(props: { me: Me; actions: RunActions; children: ReactNode }) {
  // A page belongs to whoever it was loaded for, whatever happens to the cookie afterwards.
  const [me] = useState(props.me)
  const [trpcClient] = useState(() => createApiClient(me))
  return (
    <MeContext value={me}>
      <TRPCProvider queryClient={useQueryClient()} trpcClient={trpcClient}>
        <RunActionsContext value={props.actions}>
          <OutboxProvider>
            <Tooltip.Provider delayDuration={150}>{props.children}</Tooltip.Provider>
            {me.hasAccount && <SignInAgain />}
          </OutboxProvider>
        </RunActionsContext>
      </TRPCProvider>
    </MeContext>
  )
}
