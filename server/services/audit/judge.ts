import { randomUUID } from 'node:crypto'
import { readAnswer, sameLabel } from '@/core/answers'
import { auditOf, drawnRowSchema, type Audit } from '@/core/audit/audit'
import { InputError } from '@/core/errors'
import { sameAnswer } from '@/core/verify/clusters'
import type { Tx } from '@/server/db/types'
import type { Reviewing } from '../review/blind'
import { settleSamples } from '../settle'
import { carryRulings } from './rulings'

interface Place {
  auditId: number
  position: number
}

/** Locks it too, so that no finding lands after the count. */
async function openAudit(tx: Tx, id: number): Promise<Audit> {
  const [row] = await tx.$queryRaw<{ id: number; record: unknown }[]>`
    SELECT id, record FROM "Audit" WHERE id = ${id} FOR UPDATE`
  if (!row) throw new InputError(`There is no audit ${id}.`)
  const audit = auditOf(row)
  if (audit.end) throw new InputError(`Audit ${id} was ${audit.end.how}, and cannot change.`)
  return audit
}

async function openItem(tx: Tx, { auditId, position }: Place) {
  await openAudit(tx, auditId)
  const where = { auditId_position: { auditId, position } }
  const item = await tx.auditItem.findUnique({ where })
  if (!item) throw new InputError('That row is not in the draw.')
  return { where, item, row: drawnRowSchema.parse(item.row) }
}

/** A blind answer is final. One that matches the label settles the row; any other needs a ruling. */
export function answerItem(
  { db, reviewer }: Reviewing,
  { answer, ...place }: Place & { answer: string | null },
): Promise<void> {
  return db.$transaction(async (tx) => {
    const { where, item, row } = await openItem(tx, place)
    if (item.answeredBy === reviewer && item.answer === answer) return
    if (item.answeredBy) throw new InputError(`${item.answeredBy} has already answered that row.`)
    const reading = answer === null ? null : readAnswer(answer, row.contract)
    if (reading?.ok === false) {
      throw new InputError(`“${answer}” does not fit this question: ${reading.reason}`)
    }
    const isRight = (answer !== null && sameAnswer(answer, row.label, row.contract)) || null
    await tx.auditItem.update({ where, data: { answer, answeredBy: reviewer, isRight } })
  })
}

/** A ruling is final too. A wrong label is also rejected, which keeps it out of every later release. */
export function ruleOnItem(
  { db, reviewer }: Reviewing,
  { isRight, ...place }: Place & { isRight: boolean },
): Promise<void> {
  return db.$transaction(async (tx) => {
    const { where, item, row } = await openItem(tx, place)
    if (item.ruledBy === reviewer && item.isRight === isRight) return
    if (!item.answeredBy) throw new InputError('That row needs a blind answer first.')
    if (item.isRight !== null) throw new InputError('That row is already settled.')
    await tx.auditItem.update({ where, data: { isRight, ruledBy: reviewer } })

    const { sampleId, attemptId } = item
    if (isRight || attemptId === null) return
    // The label may have been mended since the freeze, and this would replace the mender's verdict.
    const { answer } = await tx.sample.findUniqueOrThrow({ where: { id: sampleId } })
    if (!sameLabel(answer, row.label, row.contract)) return
    // As a ruling: it outranks an earlier accept, and is no opinion to count in agreement.
    await tx.review.create({
      data: {
        id: randomUUID(),
        sampleId,
        attemptId,
        reviewer,
        decision: 'reject',
        answer,
        ruling: true,
      },
    })
    await settleSamples(tx, [sampleId])
  })
}

export function endAudit(
  { db, reviewer }: Reviewing,
  { auditId, how }: { auditId: number; how: 'closed' | 'abandoned' },
): Promise<Audit> {
  return db.$transaction(async (tx) => {
    const { id, ...record } = await openAudit(tx, auditId)
    await carryRulings(tx, auditId)
    const items = await tx.auditItem.findMany({ where: { auditId }, omit: { row: true } })
    const names = items.flatMap(({ answeredBy, ruledBy }) => [answeredBy, ruledBy])
    record.end = {
      how,
      at: new Date().toISOString(),
      by: reviewer,
      wrong: items.filter(({ isRight }) => isRight === false).length,
      unsettled: items.filter(({ isRight }) => isRight === null).length,
      selfRuled: items.filter((item) => item.isRight && item.ruledBy === item.answeredBy).length,
      reviewers: [...new Set(names.filter((name) => name !== null))].sort(),
    }
    return auditOf(await tx.audit.update({ where: { id }, data: { record } }))
  })
}
