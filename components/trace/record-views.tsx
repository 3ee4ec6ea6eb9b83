import { words } from '../ui/format'
import type { EventView } from './event-view'
import { OutcomeBadge } from './outcome-badge'
import { Json, Labelled, Source } from './parts'

export const checkView: EventView<'check'> = {
  title: 'Check',
  summary: ({ name, status, reason }) => (
    <>
      <OutcomeBadge outcome={status} />
      <span className="truncate">
        <span className="text-ink">{words(name)}: </span>
        {reason}
      </span>
    </>
  ),
  detail: ({ reason, support }) => (
    <>
      <Labelled label="Reason">{reason}</Labelled>
      {support.length > 0 && <Labelled label="Rests on">{support.join(', ')}</Labelled>}
    </>
  ),
}

export const faultView: EventView<'fault'> = {
  title: 'Fault',
  summary: ({ message }) => <span className="truncate text-bad">{message}</span>,
  detail: ({ message }) => <Source>{message}</Source>,
}

export const foreignView: EventView<'foreign'> = {
  title: 'Source data',
  summary: ({ source }) => <span className="truncate">Kept as {source} wrote it</span>,
  detail: ({ data }) => <Json value={data} />,
}
