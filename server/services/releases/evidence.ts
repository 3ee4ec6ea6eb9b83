import { eventsOf, type Evidence, type TraceEvent } from '@/core/trace/events'
import type { Db } from '@/server/db/types'
import { unpackTrace } from '../traces'

/** What the solver who wrote a rationale saw, less what the visual channel contradicted. */
function evidenceFor(rationale: string, events: TraceEvent[]): Evidence[] {
  const solver = eventsOf(events, 'hypothesis').find(
    ({ reasoning }) => reasoning.trim() === rationale.trim(),
  )
  const contradicted = eventsOf(events, 'evidence-check')
    .filter(({ status }) => status === 'contradicted')
    .flatMap(({ citedBy }) => citedBy)
    .filter(({ hypothesis }) => hypothesis === solver?.path)
  return solver?.evidence.filter((_, at) => !contradicted.some(({ index }) => index === at)) ?? []
}

interface Taught {
  row: { rationale: string | null }
  taughtBy: number | null
}

/** Each row's evidence. A finished attempt's trace never changes, so it can be read at any time. */
export async function evidenceOf(db: Db, rows: Taught[]): Promise<Evidence[][]> {
  const ids = rows.flatMap(({ taughtBy }) => taughtBy ?? [])
  const traces = await db.$queryRaw<{ attemptId: number; body: Uint8Array }[]>`
    SELECT "attemptId", body FROM "Trace" WHERE "attemptId" = ANY(${ids}::int[])`
  const bodies = new Map(traces.map(({ attemptId, body }) => [attemptId, body]))
  return rows.map(({ row, taughtBy }) =>
    evidenceFor(row.rationale ?? '', unpackTrace(bodies.get(taughtBy ?? 0))),
  )
}
