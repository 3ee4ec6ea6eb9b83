import { useQuery } from '@tanstack/react-query'
import { EyeOff } from 'lucide-react'
import Link from 'next/link'
import { useTRPC } from '../shell/api'
import { Badge } from '../ui/badge'
import { count } from '../ui/format'
import { KeyButton } from './key-button'
import { describeQueue, listPath, type QueueName } from './queue-address'
import type { SentSample } from './sample'
import type { Sheet } from './sheets/sheets'
import type { Queue } from './use-queue'

interface ToolProps {
  shortcut: string
  disabled?: boolean
  onPress: () => void
  children: string
}

function Tool({ children, ...rest }: ToolProps) {
  return (
    <KeyButton small variant="quiet" title={children} {...rest}>
      <span className="max-xl:sr-only">{children}</span>
    </KeyButton>
  )
}

function placeIn({ isVisiting, position, total }: Queue): string {
  if (isVisiting) return 'A side trip: J returns'
  return position === undefined ? '' : `${count(position)} of ${total ? count(total) : '…'}`
}

interface Props {
  name: QueueName
  queue: Queue
  sample: SentSample | undefined
  raw: boolean
  onRaw: (raw: boolean) => void
  onSheet: (sheet: Sheet) => void
}

export function QueueBar({ name, queue, sample, raw, onRaw, onSheet }: Props) {
  const { dataset } = name
  const { data: team } = useQuery(useTRPC().review.team.queryOptions({ dataset }))
  const open = sample?.blind === false ? sample : undefined
  const attemptId = open?.attempt?.id
  return (
    <div className="flex h-9 shrink-0 items-center gap-0.5 border-b pr-2 pl-3 whitespace-nowrap">
      <h1 className="max-w-64 truncate font-medium">
        <Link
          href={listPath(name)}
          prefetch={false}
          title="Change the queue"
          className="hover:underline"
        >
          {describeQueue(name)}
        </Link>
      </h1>
      {queue.current && <span className="mx-2 text-soft tabular-nums">{placeIn(queue)}</span>}
      <KeyButton
        small
        variant="quiet"
        shortcut="K"
        disabled={!queue.hasPrevious}
        onPress={queue.previous}
      >
        Previous
      </KeyButton>
      <KeyButton small variant="quiet" shortcut="J" disabled={!queue.current} onPress={queue.next}>
        Next
      </KeyButton>
      <span className="min-w-0 flex-1 truncate px-2 text-right text-xs text-faint">
        {sample && `Sample ${sample.id} · seed ${sample.seed.sourceId}`}
      </span>
      <Tool
        shortcut="T"
        disabled={!attemptId}
        onPress={() => attemptId && onSheet({ kind: 'trace', attemptId })}
      >
        Full trace
      </Tool>
      <Tool shortcut="D" disabled={!open} onPress={() => onSheet({ kind: 'diff' })}>
        Diff
      </Tool>
      <Tool shortcut="L" disabled={!open} onPress={() => onSheet({ kind: 'lineage' })}>
        Lineage
      </Tool>
      <Tool shortcut="M" onPress={() => onRaw(!raw)}>
        {raw ? 'Typeset' : 'Raw LaTeX'}
      </Tool>
      <Tool shortcut="/" onPress={() => onSheet({ kind: 'search' })}>
        Search
      </Tool>
      <KeyButton small variant="quiet" shortcut="?" onPress={() => onSheet({ kind: 'help' })}>
        Keys
      </KeyButton>
      <span className="mx-1 h-4 border-l" />
      <KeyButton small variant="quiet" shortcut="W" onPress={() => onSheet({ kind: 'team' })}>
        <span className="max-w-44 truncate">
          Reviewing as <span className="text-ink">{team?.reviewer ?? '…'}</span>
        </span>
      </KeyButton>
      {team && (
        <Badge tone={team.policy.blind ? 'accent' : 'neutral'}>
          {team.policy.blind && <EyeOff />}
          {team.policy.blind ? 'Blind' : 'Open'}
        </Badge>
      )}
    </div>
  )
}
