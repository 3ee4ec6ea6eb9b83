import { useQuery } from '@tanstack/react-query'
import { useTRPC } from '../../shell/api'
import { Timeline } from '../../trace/timeline'
import { Dialog } from '../../ui/dialog'
import { Awaiting, Empty } from '../../ui/placeholder'
import { useKeys } from '../use-keys'

export function TraceSheet({ attemptId, onClose }: { attemptId: number; onClose: () => void }) {
  const query = useQuery(useTRPC().review.trace.queryOptions({ attemptId }))
  useKeys({ t: onClose }, { inDialog: true })
  return (
    <Dialog sheet title="Full trace" onClose={onClose}>
      {!query.data ? (
        <Awaiting what="the trace" query={query} />
      ) : query.data.length ? (
        <Timeline events={query.data} />
      ) : (
        <Empty title="No trace">A trace is stored when its attempt ends.</Empty>
      )}
    </Dialog>
  )
}
