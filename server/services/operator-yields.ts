import type { Band } from '@/core/curriculum/band'
import type { Db } from '@/server/db/types'

export interface OperatorYield {
  operator: string
  route: string
  /** Its questions that have a verdict. */
  tried: number
  /** Those that are in. */
  accepted: number
  /** Those that are in, and not known to lie outside the band. */
  paid: number
}

/** How each operator has done, in one dataset or in all. */
export const operatorYields = (db: Db, datasetId: number | null, { min, max }: Band) =>
  db.$queryRaw<OperatorYield[]>`
    SELECT operator, route, count(*)::int AS tried,
      count(*) FILTER (WHERE state = 'in')::int AS accepted,
      count(*) FILTER (
        WHERE state = 'in' AND ("passRate" IS NULL OR ("passRate" > ${min} AND "passRate" < ${max}))
      )::int AS paid
    FROM "Sample"
    WHERE (${datasetId}::int IS NULL OR "datasetId" = ${datasetId})
      AND operator IS NOT NULL AND verdict IN ('accepted', 'rejected')
    GROUP BY operator, route`
