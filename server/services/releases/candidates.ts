import type { ReleaseRow } from '@/core/release/row'
import { Prisma } from '@/server/db/generated/client'
import type { Db, Tx } from '@/server/db/types'
import { mapAhead } from '@/server/formats/ahead'
import { facetSql } from './facets'
import { idPages, PAGE, type Selected } from './selected'

type Derived = 'contract' | 'images' | 'label' | 'evidence' | 'labelledBy' | 'unfit' | 'split'

/** A sample with all that decides whether it enters a release. */
export interface Candidate extends Omit<ReleaseRow, Derived> {
  state: string
  decision: string | null
  doubts: string[]
  contract: unknown
  answer: string | null
  /** The format is null where the image is not in the store. */
  images: { hash: string; format: string | null }[]
  missingImage: boolean
  origin: string | null
  solver: string | null
  verifier: string | null
  /** The attempt that wrote the rationale. */
  taughtBy: number | null
}

const modelOf = (role: 'solver' | 'verifier') =>
  Prisma.raw(`(SELECT coalesce(settings #>> '{roles,${role},model}', settings ->> 'model')
    FROM "Run" WHERE id = s."runId")`)

/** One JSON text for a page: the client is several times slower at building rows. */
async function load(db: Db | Tx, ids: number[]): Promise<Candidate[]> {
  const [{ page }] = await db.$queryRaw<[{ page: string | null }]>`
    SELECT json_agg(candidate)::text AS page FROM (
      SELECT s.id AS "sampleId", s."seedId", s."currentAttemptId" AS "attemptId", seed."sourceId",
        ${facetSql.source} AS source, ${facetSql.licence} AS licence, ${facetSql.topic} AS topic,
        s.route, s.operator, s.question, coalesce(s.choices, '{}') AS choices, s.contract,
        s.state, s.decision, s.doubts, s.answer, s.rationale, s.verdict, s.confidence,
        s."passRate", s.overridden, s.simulated, s.reviewers, a.origin,
        ${modelOf('solver')} AS solver, ${modelOf('verifier')} AS verifier,
        coalesce(cardinality(seed."missingImages"), 0) > 0 AS "missingImage",
        ARRAY(SELECT json_build_object('hash', image,
            'format', (SELECT format FROM "Asset" WHERE hash = image))
          FROM unnest(seed.images) image) AS images,
        CASE WHEN a.rationale = s.rationale THEN a.id WHEN s.rationale IS NOT NULL THEN
          (SELECT max(id) FROM "Attempt" WHERE "sampleId" = s.id AND rationale = s.rationale)
        END AS "taughtBy",
        ARRAY(SELECT json_build_object('id', id, 'attemptId', "attemptId", 'reviewer', reviewer,
            'decision', decision, 'answer', answer, 'errorType', "errorType", 'undoes', undoes,
            'createdAt', to_char("createdAt", 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'))
          FROM "Review" WHERE "sampleId" = s.id ORDER BY sequence) AS reviews
      FROM "Sample" s
      -- OFFSET keeps these to look-ups by key, where a planner without statistics would scan.
      CROSS JOIN LATERAL (SELECT * FROM "Seed" WHERE id = s."seedId" OFFSET 0) seed
      LEFT JOIN LATERAL (SELECT id, origin, rationale FROM "Attempt"
        WHERE id = s."currentAttemptId" OFFSET 0) a ON true
      WHERE s.id BETWEEN ${ids[0] ?? 0} AND ${ids.at(-1) ?? 0} AND s.id = ANY(${ids}::int[])
      ORDER BY s.id
    ) candidate`
  return JSON.parse(page ?? '[]') as Candidate[]
}

/** The selected samples in order, a page at a time. They may change meanwhile: see `changesSince`. */
export function candidatePages(db: Db, selected: Selected): AsyncGenerator<Candidate[]> {
  return mapAhead(idPages(db, selected), (ids) => load(db, ids), 2)
}

/** The oldest transaction that may still write. Whatever is written later is by it or a younger one. */
export async function markOf(db: Db | Tx): Promise<string> {
  const [{ mark }] = await db.$queryRaw<[{ mark: string }]>`
    SELECT pg_snapshot_xmin(pg_current_snapshot())::text AS mark`
  return mark
}

/** Past this many tries, a dataset that is being rewritten wholesale gets one long transaction. */
const TRIES = 4

/**
 * The samples written since the mark, as they stand at one moment; null for one that is not
 * selected. Laid over pages that were read after the mark, they give that moment's whole state.
 */
export async function changesSince(
  db: Db,
  { dataset, ids: selected }: Selected,
  firstMark: string,
): Promise<Map<number, Candidate | null>> {
  const changes = new Map<number, Candidate | null>()
  const wanted = selected && new Set(selected)
  async function reload(from: Db | Tx, changed: number[]) {
    for (let at = 0; at < changed.length; at += PAGE) {
      const ids = changed.slice(at, at + PAGE)
      for (const id of ids) changes.set(id, null)
      const kept = ids.filter((id) => wanted?.has(id) ?? true)
      for (const candidate of await load(from, kept)) changes.set(candidate.sampleId, candidate)
    }
  }

  for (let tries = 1, mark = firstMark; ; tries++) {
    const backlog = await db.$transaction(
      async (tx) => {
        const rows = await tx.$queryRaw<{ id: number }[]>`
          SELECT id FROM "Sample"
          WHERE "datasetId" = ${dataset.id} AND age(xmin) <= age(${mark}::text::xid8::xid) ORDER BY id`
        const ids = rows.map(({ id }) => id)
        if (ids.length > PAGE && tries < TRIES) return { ids, mark: await markOf(tx) }
        await reload(tx, ids)
      },
      { isolationLevel: 'RepeatableRead' },
    )
    if (!backlog) return changes
    await reload(db, backlog.ids)
    mark = backlog.mark
  }
}
