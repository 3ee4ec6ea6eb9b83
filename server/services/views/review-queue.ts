import { z } from 'zod'
import type { Workbench } from '@/server/workbench'
import { samplesWhere, selectionSchema } from './sample-filter'

const PAGE = 200

const cursorSchema = z.object({ side: z.enum(['before', 'after']), id: z.int32() })
type Cursor = z.infer<typeof cursorSchema>

export const queueRequestSchema = selectionSchema.extend({
  /** The sample to open on. Without one, the first that has no review. */
  start: z.int32().optional(),
  cursor: cursorSchema.nullish(),
})

export interface QueuePage {
  ids: number[]
  previous: Cursor | null
  next: Cursor | null
  /** On the first page only. `before` counts the queue's samples ahead of `start`. */
  opening?: { start: number; before: number; total: number }
}

/** A queue's ids, in order. The first page lies around the start; later ones extend either end. */
export async function queuePage(
  { db }: Workbench,
  { start: wanted, cursor, ...selection }: z.infer<typeof queueRequestSchema>,
): Promise<QueuePage> {
  const where = await samplesWhere(db, selection)
  const select = { id: true }

  async function beside({ side, id }: Cursor) {
    const rows = await db.sample.findMany({
      where: { ...where, id: side === 'after' ? { gt: id } : { lt: id } },
      select,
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

  const first = (condition: object) =>
    db.sample.findFirst({ where: condition, select, orderBy: { id: 'asc' } })
  // An address restores its sample even when a verdict has since taken it out of the filter.
  const start =
    (wanted && (await first({ datasetId: where.datasetId, id: wanted }))) ||
    (await first({ AND: [where, { decision: null }] })) ||
    (await first(where))
  if (!start) return { ids: [], previous: null, next: null }

  const { id } = start
  const [earlier, later] = await Promise.all([
    beside({ side: 'before', id }),
    beside({ side: 'after', id }),
  ])
  const [before, after] = await Promise.all([
    earlier.previous
      ? db.sample.count({ where: { ...where, id: { lt: id } } })
      : earlier.ids.length,
    later.next ? db.sample.count({ where: { ...where, id: { gt: id } } }) : later.ids.length,
  ])
  return {
    ids: [...earlier.ids, id, ...later.ids],
    previous: earlier.previous,
    next: later.next,
    opening: { start: id, before, total: before + 1 + after },
  }
}
