import { useEffect, useMemo, useSyncExternalStore } from 'react'
import { useOutbox } from '../outbox/outbox-provider'
import { useTRPCClient } from '../shell/api'
import { useIsAllowed } from '../shell/me'
import { createClaims, type Claims, type Purpose } from './claims'
import type { QueueName } from './queue-address'

const RENEW_MS = 60_000
const TIMEOUT_MS = 10_000

/** Each opening of a queue has leases of its own, which end with it. A viewer needs none. */
export function useClaims(name: QueueName) {
  const [client, outbox] = [useTRPCClient(), useOutbox()]
  const mayLease = useIsAllowed('reviewer')
  const leases = useMemo(
    () =>
      createClaims({
        send: async (request) =>
          mayLease
            ? client.review.claim.mutate(
                { dataset: name.dataset, ...request },
                { signal: AbortSignal.timeout(TIMEOUT_MS) },
              )
            : request.ids.map((id) => ({ id, status: 'yours' })),
        awaitsSaving: (id) => outbox.getState().pending.some(({ sampleId }) => sampleId === id),
      }),
    [name, client, outbox, mayLease],
  )
  useEffect(() => () => void leases.releaseAll(), [leases])
  return { leases, ...useSyncExternalStore(leases.subscribe, leases.getState) }
}

/** Keeps the first free ones of these samples leased, for as long as the tab is in view. */
export function useLeasing(leases: Claims, ids: number[], purpose: Purpose): void {
  useEffect(() => {
    const renew = () => void (document.hidden || leases.want(ids, purpose))
    void leases.want(ids, purpose)
    const timer = setInterval(renew, RENEW_MS)
    document.addEventListener('visibilitychange', renew)
    return () => {
      clearInterval(timer)
      document.removeEventListener('visibilitychange', renew)
    }
  }, [leases, ids, purpose])
}
