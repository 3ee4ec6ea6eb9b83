'use client'

import { usePathname } from 'next/navigation'
import type { ReactNode } from 'react'
import type { Me } from '@/core/access/account'
import { UnsavedVerdicts } from '../outbox/unsaved-verdicts'
import type { RunActions } from '../runs/run-actions'
import { Providers, Queries } from './providers'
import { TopBar } from './top-bar'

interface Props {
  /** Null for someone who is not signed in. */
  me: Me | null
  actions: RunActions
  children: ReactNode
}

export function Frame({ me, actions, children }: Props) {
  const isAtDoor = ['/sign-in', '/join'].includes(usePathname())
  const main = <main className="flex min-h-0 flex-1 flex-col">{children}</main>
  return (
    <Queries>
      {me && !isAtDoor ? (
        <Providers me={me} actions={actions}>
          <TopBar />
          <UnsavedVerdicts />
          {main}
        </Providers>
      ) : (
        main
      )}
    </Queries>
  )
}
