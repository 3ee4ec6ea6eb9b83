import { z } from 'zod'
import { BY_ID, sortSchema, type Sort } from '@/core/browse/filter'
import { verdictsWanted } from '@/core/review/policy'
import { FLAGGED, SECOND_REVIEW, teamQueueSchema, type TeamQueue } from '@/core/review/review'
import type { Slots } from '../browse/column'
import type { ColumnName } from '../browse/facets'
import type { SampleIndex } from '../browse/sample-index'
import { openSelection, selectionSchema } from '../browse/selection'
import { adjudicatorsOf, mayRule } from '../review/adjudicators'
import type { Reviewing } from '../review/blind'

const PAGE = 200

const cursorSchema = z.object({
  side: z.enum(['before', 'after']),
  id: z.int32(),
  key: z.string().optional(),
})
type Cursor = z.infer<typeof cursorSchema>

export const queueSchema = selectionSchema.extend({
  queue: teamQueueSchema.optional(),
  sort: sortSchema.optional(),
})

export const queueRequestSchema = queueSchema.extend({
  /** The sample to open on. Without one, the first that needs this reviewer. */
  start: z.int32().optional(),
  cursor: cursorSchema.nullish(),
})

export interface QueuePage {
  ids: number[]
  previous: Cursor | null
  next: Cursor | null
  /** On the first page only. */
  opening?: { start: number; purpose: 'review' | 'inspect' | 'adjudicate' }
}

type Conditions = Partial<Record<ColumnName, (values: readonly string[]) => boolean>>

const has = (value: string) => (values: readonly string[]) => values.includes(value)

const teamQueues = (reviewer: string, adjudicators: string[]): Record<TeamQueue, Conditions> => ({
  disputes: {
    flag: has('reviewers-disagree'),
    reviewer: (parties) => mayRule(reviewer, parties, adjudicators),
  },
  second: { flag: has(SECOND_REVIEW), reviewer: (names) => !names.includes(reviewer) },
  flagged: { flag: has(FLAGGED) },
})

const meeting = (index: SampleIndex, among: Slots, conditions: Conditions): Slots =>
  Object.entries(conditions).reduce(
    (slots, [name, test]) => index.column(name as ColumnName).sieve(test)(slots),
    among,
  )

async function openQueue(
  wb: Reviewing,
  { queue, sort = BY_ID, ...selection }: z.infer<typeof queueSchema>,
) {
  const { index, filter, policy, datasetId } = await openSelection(wb, selection)
  const adjudicators = queue === 'disputes' ? await adjudicatorsOf(wb.db, datasetId) : []
  const conditions = queue ? teamQueues(wb.reviewer, adjudicators)[queue] : {}
  const slots = index.sort(meeting(index, index.select(filter), conditions), sort)
  return { index, policy, sort, slots }
}

/** The page that lies on one side of a place. */
function pageOn(index: SampleIndex, sort: Sort, side: Cursor['side'], beyond: Slots) {
  const slots = side === 'after' ? beyond.subarray(0, PAGE) : beyond.subarray(-PAGE)
  const edge = slots.at(side === 'after' ? -1 : 0)!
  const further = beyond.length > PAGE ? { side, ...index.placeOf(edge, sort) } : null
  const ids = index.idsOf(slots)
  return side === 'after'
    ? { ids, previous: null, next: further }
    : { ids, previous: further, next: null }
}

/** The first that has no verdict, or awaits this reviewer's as its second. */
function firstToReview(index: SampleIndex, slots: Slots, reviewer: string): number | undefined {
  const [flags, reviewers] = [index.column('flag'), index.column('reviewer')]
  return slots.find((slot) => {
    const names = reviewers.at(slot)
    return !names.length || (flags.at(slot).includes(SECOND_REVIEW) && !names.includes(reviewer))
  })
}

/** A queue's ids, in order. The first page lies around the start; later ones extend either end. */
export async function queuePage(
  wb: Reviewing,
  { start: wanted, cursor, ...request }: z.infer<typeof queueRequestSchema>,
): Promise<QueuePage> {
  const { reviewer } = wb
  const { index, policy, sort, slots } = await openQueue(wb, request)
  if (cursor) return pageOn(index, sort, cursor.side, index.split(slots, sort, cursor)[cursor.side])

  // An address restores its sample even when a verdict has since taken it out of the filter.
  const start =
    index.select({ ids: wanted ? [wanted] : [] })[0] ??
    (request.queue ? undefined : firstToReview(index, slots, reviewer)) ??
    slots[0]
  if (start === undefined) return { ids: [], previous: null, next: null }

  const place = index.placeOf(start, sort)
  const { before, after } = index.split(slots, sort, place)
  const earlier = pageOn(index, sort, 'before', before)
  const later = pageOn(index, sort, 'after', after)
  const { id } = place
  const reviewers = index.column('reviewer').at(start)
  // Whoever opens on a sample that others have finished has come to look at finished work.
  const isFinished = !reviewers.includes(reviewer) && reviewers.length >= verdictsWanted(id, policy)
  const inspects = isFinished || request.queue === 'flagged' || request.filter.reviewed === 'yes'
  const purpose = request.queue === 'disputes' ? 'adjudicate' : inspects ? 'inspect' : 'review'
  return {
    ids: [...earlier.ids, id, ...later.ids],
    previous: earlier.previous,
    next: later.next,
    opening: { start: id, purpose },
  }
}

/** How many samples lie on each side of one. */
export async function queueExtent(
  wb: Reviewing,
  { start, ...request }: z.infer<typeof queueSchema> & { start: number },
) {
  const { index, sort, slots } = await openQueue(wb, request)
  const [slot] = index.select({ ids: [start] })
  const place = slot === undefined ? { id: start } : index.placeOf(slot, sort)
  const { before, after } = index.split(slots, sort, place)
  return { before: before.length, after: after.length }
}

export async function teamQueueSizes(wb: Reviewing, dataset: string) {
  const { index, datasetId } = await openSelection(wb, { dataset, filter: {} })
  const isDisputed = index.select({ flag: 'reviewers-disagree' }, 1).length > 0
  const queues = teamQueues(wb.reviewer, isDisputed ? await adjudicatorsOf(wb.db, datasetId) : [])
  const size = (queue: TeamQueue) => meeting(index, index.select({}), queues[queue]).length
  return { disputes: size('disputes'), second: size('second'), flagged: size('flagged') }
}
