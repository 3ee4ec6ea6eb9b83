import { useQueryClient } from '@tanstack/react-query'
import { isTRPCClientError } from '@trpc/client'
import {
  createContext,
  useContext,
  useEffect,
  useState,
  useSyncExternalStore,
  type ReactNode,
} from 'react'
import { useTRPC, useTRPCClient } from '../shell/api'
import { useMe } from '../shell/me'
import { createOutbox, emptyState, type Entry, type Outbox, type OutboxState } from './outbox'

const SEND_TIMEOUT_MS = 20_000
const LONGEST_PAUSE_MS = 3000
const REFUSALS = ['BAD_REQUEST', 'FORBIDDEN']

const OutboxContext = createContext<Outbox | null>(null)

export const useOutbox = (): Outbox => useContext(OutboxContext)!

export function useOutboxState(): OutboxState {
  const { subscribe, getState } = useOutbox()
  return useSyncExternalStore(subscribe, getState, () => emptyState)
}

export function OutboxProvider({ children }: { children: ReactNode }) {
  const [trpc, client, queries] = [useTRPC(), useTRPCClient(), useQueryClient()]
  const me = useMe()

  async function send({ dataset, sampleId, attemptCreatedAt, request, reviewer }: Entry) {
    try {
      const signal = AbortSignal.timeout(SEND_TIMEOUT_MS)
      await client.review.submit.mutate({ request, attemptCreatedAt, reviewer }, { signal })
      return null
    } catch (error) {
      if (isTRPCClientError(error) && REFUSALS.includes(error.data?.code)) return error.message
      throw error
    } finally {
      void queries.invalidateQueries(trpc.review.sample.queryFilter({ dataset, id: sampleId }))
      void queries.invalidateQueries(trpc.samples.pathFilter())
      void queries.invalidateQueries(trpc.datasets.overview.pathFilter())
    }
  }

  const [outbox] = useState(() =>
    createOutbox({
      storage: () => localStorage,
      send,
      account: me.hasAccount ? me.name : undefined,
      pause: (failures) =>
        new Promise((resume) =>
          setTimeout(resume, Math.min(LONGEST_PAUSE_MS, 250 * 2 ** failures)),
        ),
    }),
  )

  useEffect(() => {
    const listening = new AbortController()
    const { signal } = listening
    void outbox.drain()
    addEventListener('storage', () => void outbox.drain(), { signal })
    addEventListener(
      'beforeunload',
      (event) => {
        if (outbox.getState().volatile) event.preventDefault()
      },
      { signal },
    )
    return () => listening.abort()
  }, [outbox])

  return <OutboxContext value={outbox}>{children}</OutboxContext>
}
