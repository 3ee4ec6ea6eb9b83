import type { View } from '@/core/browse/filter'
import { teamQueueSchema, type TeamQueue } from '@/core/review/review'
import {
  describeFilter,
  filterQuery,
  readView,
  sortText,
  viewQuery,
  type SampleFilter,
} from '../samples/sample-filter'
import { reviewPath, samplesPath } from '../shell/paths'

/** Which samples a review screen walks through. */
export interface QueueName {
  dataset: string
  filter: SampleFilter
  sort?: View['sort']
  queue?: TeamQueue
}

export const teamQueueTitles: Record<TeamQueue, string> = {
  disputes: 'Adjudication',
  second: 'Second reviews',
  flagged: 'Flagged',
}

export function readQueue(dataset: string, query: URLSearchParams): QueueName {
  const { filter, sort } = readView(query)
  return { dataset, filter, sort, queue: teamQueueSchema.safeParse(query.get('queue')).data }
}

export function queuePath({ dataset, filter, sort, queue }: QueueName, sample?: number): string {
  const path = reviewPath(dataset, filter, sample)
  const more = new URLSearchParams({
    ...(sort && { sort: sortText(sort) }),
    ...(queue && { queue }),
  })
  return more.size ? `${path}${path.includes('?') ? '&' : '?'}${more}` : path
}

/** The list that a queue was made from. */
export const listPath = ({ dataset, filter, sort }: QueueName): string =>
  [samplesPath(dataset), viewQuery({ filter, sort })].filter(Boolean).join('?')

export function describeQueue({ filter, queue }: QueueName): string {
  if (!queue) return describeFilter(filter)
  const narrowed = String(filterQuery(filter)) && ` · ${describeFilter(filter)}`
  return teamQueueTitles[queue] + narrowed
}
