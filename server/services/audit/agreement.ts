import { agreementOf } from '@/core/audit/alpha'
import { isDecided, type ErrorType } from '@/core/review/review'
import type { Db } from '@/server/db/types'
import type { Reviewed } from './fact-table'
import { factsOf } from './facts'

const MOST_ROWS = 50

type Counts = Partial<Record<ErrorType, number>>

const total = (counts: Counts) => Object.values(counts).reduce((sum, count) => sum + count, 0)

function errorsBy(samples: Reviewed[], column: 'route' | 'operator') {
  const rows = new Map<string | null, Counts>()
  for (const { errors } of samples) {
    if (!errors) continue
    const counts = rows.get(errors[column]) ?? {}
    for (const type of errors.types) counts[type] = (counts[type] ?? 0) + 1
    rows.set(errors[column], counts)
  }
  return Array.from(rows, ([name, counts]) => ({ name, counts }))
    .sort((a, b) => total(b.counts) - total(a.counts) || `${a.name}`.localeCompare(`${b.name}`))
    .slice(0, MOST_ROWS)
}

export async function agreementIn(db: Db, dataset: string) {
  const table = await factsOf(db, dataset)
  const samples = table
    .where(({ reviewed }) => reviewed)
    .map(({ kind }) => table.kinds.at(kind).reviewed!)
  const amongReviewers: string[][] = []
  const withMachine = new Map<string, string[][]>()
  for (const { machine, said } of samples.flatMap(({ opinions }) => opinions)) {
    amongReviewers.push(said.map(({ verdict }) => verdict))
    if (!isDecided(machine)) continue
    for (const { reviewer, verdict } of said) {
      if (!withMachine.has(reviewer)) withMachine.set(reviewer, [])
      withMachine.get(reviewer)!.push([machine, verdict])
    }
  }
  return {
    amongReviewers: agreementOf(amongReviewers),
    withMachine: [...withMachine].map(([reviewer, pairs]) => ({ reviewer, ...agreementOf(pairs) })),
    errors: { route: errorsBy(samples, 'route'), operator: errorsBy(samples, 'operator') },
  }
}
