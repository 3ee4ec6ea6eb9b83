import { LRUCache } from 'lru-cache'
import { readDigest } from '@/core/audit/digest'
import type { Gate } from '@/core/audit/gate'
import { whatIf, type Audited, type Group } from '@/core/audit/what-if'
import { UNSTATED } from '@/core/release/policy'
import type { Db } from '@/server/db/types'
import { findDataset } from '../datasets'
import { facetSql } from '../releases/facets'
import { digestDataset } from './digests'

type Stored<Row> = Omit<Row, 'profile'> & { profile: string }

const parsed = <Row extends { profile: string }>(row: Row) => ({
  ...row,
  profile: readDigest(row.profile).profile,
})

async function loadGroups(db: Db, datasetId: number): Promise<Group[]> {
  await digestDataset(db, datasetId)
  const groups = await db.$queryRaw<Stored<Group>[]>`
    SELECT d.digest AS profile, s.verdict = 'accepted' AS "wasAccepted",
      coalesce(${facetSql.topic}, ${UNSTATED}) AS topic, json_agg(s.id) AS ids
    FROM "Sample" s
    CROSS JOIN LATERAL (SELECT digest FROM "Attempt"
      WHERE id = s."currentAttemptId" OFFSET 0) d
    CROSS JOIN LATERAL (SELECT extra FROM "Seed" WHERE id = s."seedId" OFFSET 0) seed
    WHERE s."datasetId" = ${datasetId} AND d.digest IS NOT NULL GROUP BY 1, 2, 3`
  return groups.map(parsed)
}

const kept = new WeakMap<Db, LRUCache<string, Group[]>>()

/** Loaded again only after a sample has changed, so that moving a threshold reads next to nothing. */
async function groupsOf(db: Db, datasetId: number): Promise<Group[]> {
  const [{ mark }] = await db.$queryRaw<[{ mark: string | null }]>`
    SELECT sum("changedIn"::text::bigint)::text AS mark FROM "Sample" WHERE "datasetId" = ${datasetId}`
  const cache =
    kept.get(db) ??
    new LRUCache<string, Group[]>({
      max: 3,
      ignoreFetchAbort: true,
      fetchMethod: (key) => loadGroups(db, parseInt(key)),
    })
  kept.set(db, cache)
  return cache.forceFetch(`${datasetId} ${mark}`)
}

/** From closed audits only: in an open one, the rows that matched their labels are settled first. */
async function auditedIn(db: Db, datasetId: number): Promise<Audited[]> {
  const rows = await db.$queryRaw<Stored<Audited>[]>`
    SELECT DISTINCT ON (s.id) d.digest AS profile, s.verdict = 'accepted' AS "wasAccepted",
      coalesce(item."isRight", false) AS "isRight"
    FROM "Audit" audit JOIN "AuditItem" item ON item."auditId" = audit.id
    JOIN "Sample" s ON s."currentAttemptId" = item."attemptId"
    JOIN "Attempt" d ON d.id = item."attemptId" AND d.digest IS NOT NULL
    WHERE audit."datasetId" = ${datasetId} AND audit.record #>> '{end,how}' = 'closed'
      AND item."answeredBy" IS NOT NULL AND item."row" ->> 'overridden' = 'false'
    ORDER BY s.id, audit.id DESC`
  return rows.map(parsed)
}

export async function tryGate(db: Db, { dataset, gate }: { dataset: string; gate: Gate }) {
  const { id } = await findDataset(db, dataset)
  return whatIf(await groupsOf(db, id), await auditedIn(db, id), gate)
}
