import clsx from 'clsx'
import { ChevronRight } from 'lucide-react'
import { useState } from 'react'
import { eventsOf, type TraceEvent } from '@/core/trace/events'
import { Button } from '../ui/button'
import { count, duration, plural } from '../ui/format'
import { modelCallView, toolCallView } from './call-views'
import type { EventView } from './event-view'
import { candidateView, probeView, routeView, scoreView } from './evolve-views'
import { checkView, faultView, foreignView } from './record-views'
import {
  assertionCheckView,
  decisionView,
  evidenceCheckView,
  hypothesisView,
  programCheckView,
  verifierReportView,
} from './verify-views'

const views: { [Kind in TraceEvent['kind']]: EventView<Kind> } = {
  'model-call': modelCallView,
  'tool-call': toolCallView,
  route: routeView,
  candidate: candidateView,
  score: scoreView,
  probe: probeView,
  hypothesis: hypothesisView,
  'verifier-report': verifierReportView,
  'evidence-check': evidenceCheckView,
  'program-check': programCheckView,
  'assertion-check': assertionCheckView,
  decision: decisionView,
  check: checkView,
  fault: faultView,
  foreign: foreignView,
}

const isAutomatic = (event: TraceEvent) => event.kind === 'tool-call' && event.automatic

function EventRow({ event, unfolded }: { event: TraceEvent; unfolded: boolean }) {
  const [open, setOpen] = useState(unfolded)
  const view = views[event.kind] as EventView<TraceEvent['kind']>
  return (
    <li>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex h-8 w-full items-center gap-2 px-2 text-left -outline-offset-2 hover:bg-hover"
      >
        <ChevronRight className={clsx('size-3.5 shrink-0 text-faint', open && 'rotate-90')} />
        <span className="w-26 shrink-0 font-medium">{view.title}</span>
        <span className="flex min-w-0 flex-1 items-center gap-1.5 whitespace-nowrap text-soft">
          {view.summary(event)}
        </span>
        <span className="max-w-[35%] truncate font-mono text-[11px] text-faint">{event.path}</span>
      </button>
      {open && <div className="space-y-2 pt-1 pr-3 pb-3 pl-7.5">{view.detail(event)}</div>}
    </li>
  )
}

function totalsOf(events: TraceEvent[]): string {
  const replies = eventsOf(events, 'model-call').map(({ reply }) => reply)
  const sum = (field: 'promptTokens' | 'completionTokens' | 'ms') =>
    replies.reduce((total, reply) => total + (reply[field] ?? 0), 0)
  const tokens = sum('promptTokens') + sum('completionTokens')
  return [
    plural(replies.length, 'model call'),
    plural(eventsOf(events, 'tool-call').length, 'tool call'),
    tokens && `${count(tokens)} tokens`,
    sum('ms') && `${duration(sum('ms'))} in models`,
  ]
    .filter(Boolean)
    .join(' · ')
}

export function Timeline({ events }: { events: TraceEvent[] }) {
  const [unfolded, setUnfolded] = useState(false)
  const [showsAutomatic, setShowsAutomatic] = useState(false)
  const automatic = events.filter(isAutomatic).length
  return (
    <>
      <div className="mb-3 flex items-center gap-2">
        <p className="flex-1 text-soft">{totalsOf(events)}</p>
        {automatic > 0 && (
          <Button small onClick={() => setShowsAutomatic(!showsAutomatic)}>
            {showsAutomatic ? 'Hide' : 'Show'} {plural(automatic, 'automatic call')}
          </Button>
        )}
        <Button small onClick={() => setUnfolded(!unfolded)}>
          {unfolded ? 'Fold all' : 'Unfold all'}
        </Button>
      </div>
      <ol key={String(unfolded)} className="divide-y rounded-lg border">
        {events.map(
          (event, index) =>
            (showsAutomatic || !isAutomatic(event)) && (
              <EventRow key={index} event={event} unfolded={unfolded} />
            ),
        )}
      </ol>
    </>
  )
}
