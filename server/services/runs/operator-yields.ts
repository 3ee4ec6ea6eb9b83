import { DEFAULT_BAND, type Band } from '@/core/curriculum/band'
import type { Db } from '@/server/db/types'
import type { Workbench } from '@/server/workbench'
import { findDataset } from '../datasets'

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

/** How each operator has done, on each route. */
export const operatorYields = (db: Db, datasetId: number, { min, max }: Band) =>
  db.$queryRaw<OperatorYield[]>`
    SELECT operator, route, count(*)::int AS tried,
      count(*) FILTER (WHERE state = 'in')::int AS accepted,
      count(*) FILTER (
        WHERE state = 'in' AND ("passRate" IS NULL OR ("passRate" > ${min} AND "passRate" < ${max}))
      )::int AS paid
    FROM "Sample"
    WHERE "datasetId" = ${datasetId} AND operator IS NOT NULL AND verdict IN ('accepted', 'rejected')
    GROUP BY operator, route`

/** Summed over routes, since a preset or a custom operator serves several. */
export async function yieldsByOperator({ db }: Workbench, dataset: string) {
  const totals: Record<string, Omit<OperatorYield, 'operator' | 'route'>> = {}
  for (const row of await operatorYields(db, (await findDataset(db, dataset)).id, DEFAULT_BAND)) {
    const total = (totals[row.operator] ??= { tried: 0, accepted: 0, paid: 0 })
    for (const figure of ['tried', 'accepted', 'paid'] as const) total[figure] += row[figure]
  }
  return totals
}
