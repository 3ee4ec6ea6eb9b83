import type { Gate } from '@/core/audit/gate'
import { whatIf, type Audited, type Group } from '@/core/audit/what-if'
import { isDecided } from '@/core/review/review'
import type { Db } from '@/server/db/types'
import { findDataset } from '../datasets'
import type { Fact, FactTable } from './fact-table'
import { factsOf } from './facts'

function groupOf(table: FactTable, { kind, digest }: Fact): Group {
  const { verdict, topic } = table.kinds.at(kind)
  const { profile } = table.digests.at(digest)
  return { profile, wasAccepted: verdict === 'accepted', topic, ids: [] }
}

function groupsOf(table: FactTable): Group[] {
  const groups = new Map<number, Group>()
  for (const fact of table.where(({ verdict }) => isDecided(verdict))) {
    const key = fact.digest * table.kinds.texts.length + fact.kind
    if (!groups.has(key)) groups.set(key, groupOf(table, fact))
    groups.get(key)!.ids.push(fact.id)
  }
  return [...groups.values()]
}

/** From closed audits only: in an open one, the rows that matched their labels are settled first. */
async function auditedIn(db: Db, dataset: string, table: FactTable): Promise<Audited[]> {
  const { id: datasetId } = await findDataset(db, dataset)
  const items = await db.$queryRaw<{ sampleId: number; attemptId: number; isRight: boolean }[]>`
    SELECT DISTINCT ON ("attemptId") "sampleId", "attemptId", coalesce("isRight", false) AS "isRight"
    FROM "Audit" audit JOIN "AuditItem" item ON item."auditId" = audit.id
    WHERE audit."datasetId" = ${datasetId} AND audit.record #>> '{end,how}' = 'closed'
      AND item."answeredBy" IS NOT NULL AND item."row" ->> 'overridden' = 'false'
    ORDER BY "attemptId", audit.id DESC`
  return items.flatMap(({ sampleId, attemptId, isRight }) => {
    const fact = table.facts.get(sampleId)
    const isJudged = fact?.attemptId === attemptId && table.digests.texts[fact.digest]
    return isJudged ? { ...groupOf(table, fact), isRight } : []
  })
}

export async function tryGate(db: Db, { dataset, gate }: { dataset: string; gate: Gate }) {
  const table = await factsOf(db, dataset)
  return whatIf(groupsOf(table), await auditedIn(db, dataset, table), gate)
}
