import { inflateSync } from 'node:zlib'
import {
  eventsOf,
  traceSchema,
  type Evidence,
  type Trace,
  type TraceEvent,
} from '@/core/trace/events'
import type { Db } from '@/server/db/types'

/** As `unpackTrace`, but checking every other event too would take most of a freeze's time. */
function findingsIn(body: Uint8Array | undefined): TraceEvent[] {
  if (!body) return []
  const { version, events } = JSON.parse(inflateSync(body).toString()) as Trace
  const findings = events.filter(({ kind }) => kind === 'hypothesis' || kind === 'evidence-check')
  return traceSchema.parse({ version, events: findings }).events
}

/** What the solver who wrote a rationale saw, less what the visual channel contradicted or never met. */
function evidenceFor(rationale: string, events: TraceEvent[]): Evidence[] {
  const solver = eventsOf(events, 'hypothesis').find(
    ({ reasoning }) => reasoning.trim() === rationale.trim(),
  )
  const checks = eventsOf(events, 'evidence-check')
  // As in an imported trace, whose "evidence" mostly repeats the reasoning under the source's own tags.
  if (checks.length === 0) return []
  const contradicted = checks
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
    evidenceFor(row.rationale ?? '', findingsIn(bodies.get(taughtBy ?? 0))),
  )
}
