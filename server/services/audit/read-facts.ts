import { bitOf } from '@/core/audit/signs'
import { UNSTATED } from '@/core/release/policy'
import { isDecided, secondLookSchema } from '@/core/review/review'
import type { Db } from '@/server/db/types'
import { facetSql } from '../releases/facets'
import { catchUp, isCurrent } from './digests'
import type { FactTable, Kind } from './fact-table'
import { historySql, reviewedOf, signsBeforeReview, type History } from './reviewed'

/** Samples to a query: on the embedded engine every other query waits for it. */
const PAGE = 2000

type Row = [
  id: number,
  lot: number,
  attemptId: number,
  verdict: string,
  digest: string | null,
  answer: string | null,
  topic: string | null,
  marks: string[] | null,
  failedChecks: string[],
  passRate: number | null,
  history: History | null,
]

/** One JSON text for a page: the client is several times slower at building rows. */
async function rowsOf(db: Db, ids: number[]): Promise<Row[]> {
  const [{ page }] = await db.$queryRaw<[{ page: string | null }]>`
    SELECT json_agg(json_build_array(s.id, hashint4(s.id), a.id, s.verdict, a.digest, a.answer,
      coalesce(nullif(trim(s.topic), ''),
        (SELECT ${facetSql.topic} FROM "Seed" seed WHERE id = s."seedId")),
      s.flags || s.doubts, s."failedChecks", s."passRate", ${historySql}))::text AS page
    FROM "Sample" s
    -- OFFSET keeps this to look-ups by key, where a planner without statistics would scan.
    CROSS JOIN LATERAL (SELECT id, digest, answer FROM "Attempt"
      WHERE id = s."currentAttemptId" OFFSET 0) a
    WHERE s.id = ANY(${ids}::int[])`
  return JSON.parse(page ?? '[]') as Row[]
}

function kindOf([
  ,
  ,
  ,
  verdict,
  ,
  answer,
  topic,
  marks,
  failedChecks,
  passRate,
  history,
]: Row): Kind {
  const conflict = marks?.includes('supplied-conflict') ? bitOf('conflict') : 0
  return {
    verdict,
    topic: topic ?? UNSTATED,
    pattern: history
      ? signsBeforeReview(history, answer)
      : conflict | (passRate === 0 ? bitOf('unreached') : 0),
    flags: history ? [] : secondLookSchema.options.filter((flag) => marks?.includes(flag)),
    stoppedBy: verdict === 'rejected' && answer !== null ? failedChecks : null,
    reviewed: history && reviewedOf(history),
  }
}

/** Puts these samples into the table, as they now stand. */
export async function readFacts(db: Db, table: FactTable, ids: number[]): Promise<void> {
  for (let at = 0; at < ids.length; at += PAGE) {
    const rows = await rowsOf(db, ids.slice(at, at + PAGE))
    const stale = rows.filter(([, , , verdict, digest]) => isDecided(verdict) && !isCurrent(digest))
    const made = await catchUp(
      db,
      stale.map(([, , attemptId]) => attemptId),
    )
    for (const row of rows) {
      const [id, lot, attemptId, , digest, , , , , , history] = row
      table.facts.set(id, {
        id,
        attemptId,
        lot,
        turn: history?.reviews[0]?.sequence ?? 0,
        kind: table.kinds.codeOf(JSON.stringify(kindOf(row))),
        digest: table.digests.codeOf(made.get(attemptId) ?? digest ?? ''),
      })
    }
  }
}
