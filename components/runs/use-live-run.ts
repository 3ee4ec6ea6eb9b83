import { useQuery, useQueryClient } from '@tanstack/react-query'
import { useEffect, useState } from 'react'
import { useTRPC } from '../shell/api'

/** A run's progress, kept current by its stream of server-sent events. */
export function useLiveRun(id: number) {
  const [trpc, queries] = [useTRPC(), useQueryClient()]
  const query = useQuery(trpc.runs.progress.queryOptions({ id }))
  const [connected, setConnected] = useState(true)

  useEffect(() => {
    let stream: EventSource | undefined
    // A browser allows six connections to a server, so hidden tabs must not each hold one.
    function follow() {
      stream?.close()
      if (document.hidden) return
      stream = new EventSource(`/api/runs/${id}/progress`)
      stream.onerror = () => setConnected(false)
      stream.onmessage = ({ data }) => {
        const queryKey = trpc.runs.progress.queryKey({ id })
        void queries.cancelQueries({ queryKey }, { revert: false })
        queries.setQueryData(queryKey, JSON.parse(data))
        setConnected(true)
      }
    }
    follow()
    document.addEventListener('visibilitychange', follow)
    return () => {
      stream?.close()
      document.removeEventListener('visibilitychange', follow)
    }
  }, [id, trpc, queries])

  return { query, connected }
}
