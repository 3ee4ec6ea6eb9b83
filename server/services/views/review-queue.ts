import { z } from 'zod'
import { verdictsWanted } from '@/core/review/policy'
import { FLAGGED, SECOND_REVIEW, teamQueueSchema, type TeamQueue } from '@/core/review/review'
import type { Prisma } from '@/server/db/generated/client'
import { findDataset } from '../datasets'
import type { Reviewing } from '../review/blind'
import { reviewPolicy } from '../review/policy'
import { samplesWhere, selectionSchema } from './sample-filter'

const PAGE = 200

type Where = Prisma.SampleWhereInput

const cursorSchema = z.object({ side: z.enum(['before', 'after']), id: z.int32() })
type Cursor = z.infer<typeof cursorSchema>

export const queueSchema = selectionSchema.extend({ queue: teamQueueSchema.optional() })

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

const teamQueues = (reviewer: string): Record<TeamQueue, Where> => ({
  disputes: { state: 'held', doubts: { has: 'reviewers-disagree' } },
  second: { flags: { has: SECOND_REVIEW }, NOT: { reviewers: { has: reviewer } } },
  flagged: { flags: { has: FLAGGED } },
})

async function queueWhere(
  { db, reviewer }: Reviewing,
  { queue, ...selection }: z.infer<typeof queueSchema>,
) {
  const where = await samplesWhere(db, selection)
  const also = (condition: Where): Where => ({
    AND: [where, queue ? teamQueues(reviewer)[queue] : {}, condition],
  })
  return { datasetId: where.datasetId, also }
}

/** A queue's ids, in order. The first page lies around the start; later ones extend either end. */
export async function queuePage(
  wb: Reviewing,
  { start: wanted, cursor, ...request }: z.infer<typeof queueRequestSchema>,
): Promise<QueuePage> {
  const { db, reviewer } = wb
  const { datasetId, also } = await queueWhere(wb, request)

  async function beside({ side, id }: Cursor) {
    const rows = await db.sample.findMany({
      where: also({ id: side === 'after' ? { gt: id } : { lt: id } }),
      select: { id: true },
      orderBy: { id: side === 'after' ? 'asc' : 'desc' },
      take: PAGE,
    })
    const further = rows[PAGE - 1] ? { side, id: rows[PAGE - 1]!.id } : null
    const ids = rows.map((row) => row.id)
    return side === 'after'
      ? { ids, previous: null, next: further }
      : { ids: ids.reverse(), previous: further, next: null }
  }
  if (cursor) return beside(cursor)

  const first = (where: Where) =>
    db.sample.findFirst({ where, select: { id: true, reviewers: true }, orderBy: { id: 'asc' } })
  // An address restores its sample even when a verdict has since taken it out of the filter.
  const start =
    (wanted && (await first({ datasetId, id: wanted }))) ||
    (!request.queue &&
      (await first(also({ OR: [{ decision: null }, teamQueues(reviewer).second] })))) ||
    (await first(also({})))
  if (!start) return { ids: [], previous: null, next: null }

  const { id, reviewers } = start
  const [earlier, later, policy] = await Promise.all([
    beside({ side: 'before', id }),
    beside({ side: 'after', id }),
    reviewPolicy(db, datasetId),
  ])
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

/** How many samples lie on each side of one. Apart from the ids, so that no sample waits for it. */
export async function queueExtent(
  wb: Reviewing,
  { start, ...request }: z.infer<typeof queueSchema> & { start: number },
) {
  const { also } = await queueWhere(wb, request)
  const before = await wb.db.sample.count({ where: also({ id: { lt: start } }) })
  return { before, after: await wb.db.sample.count({ where: also({ id: { gt: start } }) }) }
}

export async function teamQueueSizes({ db, reviewer }: Reviewing, dataset: string) {
  const { id: datasetId } = await findDataset(db, dataset)
  const size = (queue: TeamQueue) =>
    db.sample.count({ where: { datasetId, ...teamQueues(reviewer)[queue] } })
  return {
    disputes: await size('disputes'),
    second: await size('second'),
    flagged: await size('flagged'),
  }
}
