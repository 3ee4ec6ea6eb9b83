import type { Db } from '@/server/db/types'
import { hasCommitted } from '../review/blind'
import { reviewPolicy } from '../review/policy'

/** Those of these samples whose answers this reviewer may not see yet, as they review blind. */
export async function withheldFrom(
  db: Db,
  reviewer: string,
  datasetId: number,
  ids: number[],
): Promise<number[]> {
  if (!(await reviewPolicy(db, datasetId)).blind) return []
  const reviews = await db.review.findMany({
    where: { sampleId: { in: ids } },
    select: { sampleId: true, reviewer: true, decision: true },
  })
  const on = (id: number) => reviews.filter(({ sampleId }) => sampleId === id)
  return ids.filter((id) => !hasCommitted(on(id), reviewer))
}
