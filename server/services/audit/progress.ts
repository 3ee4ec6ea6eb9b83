import { auditOf, drawnRowSchema, type Audit } from '@/core/audit/audit'
import { lossesOf, type Answered } from '@/core/audit/losses'
import { InputError } from '@/core/errors'
import { fingerprint } from '@/core/fingerprint'
import type { Prisma } from '@/server/db/generated/client'
import type { Db } from '@/server/db/types'
import { findDataset } from '../datasets'
import type { Reviewing } from '../review/blind'

type Where = Prisma.AuditItemWhereInput

const UNANSWERED = { answeredBy: null }
const DISPUTED = { answeredBy: { not: null }, isRight: null }
const LISTED = 100

/** Each reviewer starts at a place of their own, so that two seldom get the same row. */
async function nextItem({ db, reviewer }: Reviewing, { id, size }: Audit, wanted: Where) {
  const from = (gte: number) =>
    db.auditItem.findFirst({
      where: { auditId: id, position: { gte }, ...wanted },
      orderBy: { position: 'asc' },
    })
  const item = (await from(Math.abs(fingerprint(reviewer)) % size)) ?? (await from(0))
  if (!item) return null
  const { question, choices, contract, images, label } = drawnRowSchema.parse(item.row)
  const { position, answer, answeredBy } = item
  // Until it is answered, nothing that names the sample or its label leaves the server.
  const dispute = answeredBy ? { label, answer, answeredBy } : null
  return { position, question, choices, contract, images, dispute }
}

async function lossesIn(db: Db, audit: Audit) {
  if (audit.of !== 'rejects') return []
  const answered = await db.$queryRaw<Answered[]>`
    SELECT "row" -> 'failedChecks' AS "failedChecks", "isRight" FROM "AuditItem"
    WHERE "auditId" = ${audit.id} AND "answeredBy" IS NOT NULL`
  return lossesOf(audit, answered)
}

/** Where an audit stands, and the row that this reviewer is to answer or rule on next. */
export async function auditProgress(
  wb: Reviewing,
  { dataset, auditId, task }: { dataset: string; auditId: number; task: 'answer' | 'rule' },
) {
  const { db } = wb
  const datasetId = (await findDataset(db, dataset)).id
  const found = await db.audit.findUnique({ where: { id: auditId, datasetId } })
  if (!found) throw new InputError(`${dataset} has no audit ${auditId}.`)
  const audit = auditOf(found)
  const count = (where: Where) => db.auditItem.count({ where: { auditId, ...where } })
  const counts = {
    unanswered: await count(UNANSWERED),
    disputed: await count(DISPUTED),
    right: await count({ isRight: true }),
    wrong: await count({ isRight: false }),
  }
  const rules = counts.disputed > 0 && (task === 'rule' || counts.unanswered === 0)
  const wrong = await db.auditItem.findMany({
    where: { auditId, isRight: false },
    select: { sampleId: true },
    take: LISTED,
  })
  return {
    audit,
    counts,
    item: audit.end ? null : await nextItem(wb, audit, rules ? DISPUTED : UNANSWERED),
    wrongSamples: wrong.map(({ sampleId }) => sampleId),
    losses: await lossesIn(db, audit),
  }
}
