import type { QueueName } from '../queue-address'
import type { SentSample } from '../sample'
import type { Queue } from '../use-queue'
import { DiffSheet } from './diff-sheet'
import { Help } from './help'
import { LineageSheet } from './lineage-sheet'
import { SearchDialog } from './search-dialog'
import { TeamDialog } from './team-dialog'
import { TraceSheet } from './trace-sheet'

/** What lies over the review screen. */
export type Sheet =
  | { kind: 'trace'; attemptId: number }
  | { kind: 'diff'; attemptId?: number }
  | { kind: 'lineage' | 'search' | 'team' | 'help' }

interface Props {
  sheet: Sheet
  name: QueueName
  queue: Queue
  sample: SentSample | undefined
  onClose: () => void
}

export function Sheets({ sheet, name, queue, sample: sent, onClose }: Props) {
  const { dataset } = name
  const sample = sent?.blind === false && sent
  const onVisit = (id: number) => {
    queue.visit(id)
    onClose()
  }
  switch (sheet.kind) {
    case 'trace':
      return <TraceSheet attemptId={sheet.attemptId} onClose={onClose} />
    case 'diff':
      return sample && <DiffSheet sample={sample} attemptId={sheet.attemptId} onClose={onClose} />
    case 'lineage':
      return sample && <LineageSheet {...{ dataset, sample, onVisit, onClose }} />
    case 'search':
      return <SearchDialog {...{ name, onVisit, onClose }} />
    case 'team':
      return <TeamDialog dataset={dataset} onLeave={queue.leave} onClose={onClose} />
    case 'help':
      return <Help onClose={onClose} />
  }
}
