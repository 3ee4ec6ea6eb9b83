import { teamQueueSchema, type TeamQueue } from '@/core/review/review'
import {
  describeFilter,
  filterQuery,
  readFilter,
  type SampleFilter,
} from '../samples/sample-filter'
import { reviewPath } from '../shell/paths'

/** Which samples a review screen walks through. */
export interface QueueName {
  dataset: string
  filter: SampleFilter
  queue?: TeamQueue
}

export const teamQueueTitles: Record<TeamQueue, string> = {
  disputes: 'Adjudication',
  second: 'Second reviews',
  flagged: 'Flagged',
}

export const readQueue = (dataset: string, query: URLSearchParams): QueueName => ({
  dataset,
  filter: readFilter(query),
  queue: teamQueueSchema.safeParse(query.get('queue')).data,
})

export function queuePath({ dataset, filter, queue }: QueueName, sample?: number): string {
  const path = reviewPath(dataset, filter, sample)
  return queue ? `${path}${path.includes('?') ? '&' : '?'}queue=${queue}` : path
}

export function describeQueue({ filter, queue }: QueueName): string {
  if (!queue) return describeFilter(filter)
  const narrowed = String(filterQuery(filter)) && ` · ${describeFilter(filter)}`
  return teamQueueTitles[queue] + narrowed
}
