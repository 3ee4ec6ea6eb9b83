import type { ReactNode } from 'react'
import type { EventOf, TraceEvent } from '@/core/trace/events'

/** How one kind of event shows in the timeline. */
export interface EventView<Kind extends TraceEvent['kind']> {
  title: string
  /** One line, shown while the event is folded. */
  summary(event: EventOf<Kind>): ReactNode
  detail(event: EventOf<Kind>): ReactNode
}
