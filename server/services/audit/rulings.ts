import { sameLabel } from '@/core/answers'
import { drawnRowSchema } from '@/core/audit/audit'
import type { Tx } from '@/server/db/types'

/**
 * A label that any audit has ruled wrong is wrong in this one too. Otherwise drawing again would be
 * a way to get another ruling.
 */
export async function carryRulings(tx: Tx, auditId: number): Promise<void> {
  const pairs = await tx.$queryRaw<
    { position: number; ours: unknown; label: string; answer: string | null; by: string }[]
  >`
    SELECT ours.position, ours."row" AS ours, ruled."row" ->> 'label' AS label, ruled.answer,
      ruled."ruledBy" AS by
    FROM "AuditItem" ours JOIN "AuditItem" ruled USING ("sampleId")
    WHERE ours."auditId" = ${auditId} AND ours."isRight" IS NOT FALSE AND NOT ruled."isRight"`
  for (const { position, ours, label, answer, by } of pairs) {
    const row = drawnRowSchema.parse(ours)
    if (!sameLabel(row.label, label, row.contract)) continue
    await tx.auditItem.update({
      where: { auditId_position: { auditId, position } },
      data: { isRight: false, ruledBy: by, answer, answeredBy: by },
    })
  }
}
