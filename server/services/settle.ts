import { z } from 'zod'
import { contractSchema } from '@/core/answers'
import { policyOf, verdictsWanted } from '@/core/review/policy'
import { decisionSchema, verdictSchema } from '@/core/review/review'
import { checkSchema } from '@/core/trace/checks'
import type { Tx } from '@/server/db/types'
import { benchmarkHolds } from './audit/open-hits'
import { SETTLED_COLUMNS, settledColumns } from './settled'

/** The key of the sample that asks its seed's own question. */
export const SEED_QUESTION = 'seed'

const statusesSchema = z.record(z.string(), checkSchema.shape.status)

/** Makes a review and a finishing attempt on one sample take turns. */
export async function lockSamples(tx: Tx, ids: readonly number[]): Promise<void> {
  await tx.$executeRaw`SELECT 1 FROM "Sample" WHERE id = ANY(${ids}::int[]) ORDER BY id FOR NO KEY UPDATE`
}

/** Rewrites these samples' cached columns. Call it in any transaction that changes their facts. */
export async function settleSamples(tx: Tx, ids: readonly number[]): Promise<void> {
  if (ids.length === 0) return
  await lockSamples(tx, ids)
  const samples = await tx.sample.findMany({
    where: { id: { in: [...ids] } },
    select: {
      id: true,
      datasetId: true,
      key: true,
      contract: true,
      seed: { select: { answer: true, missingImages: true } },
      attempts: {
        select: {
          id: true,
          verdict: true,
          answer: true,
          rationale: true,
          checks: true,
          secondLook: true,
          confidence: true,
          runId: true,
          simulated: true,
        },
        orderBy: { id: 'asc' },
      },
      reviews: { orderBy: { sequence: 'asc' } },
      rolloutSets: { select: { answers: true, simulated: true }, orderBy: { id: 'desc' }, take: 1 },
    },
  })
  const reviewedIn = new Set(samples.filter((s) => s.reviews.length > 0).map((s) => s.datasetId))
  const policies = reviewedIn.size
    ? await tx.reviewPolicy.findMany({ where: { datasetId: { in: [...reviewedIn] } } })
    : []
  const withHold = await benchmarkHolds(tx, ids)
  const rows = samples.map(({ id, key, seed, datasetId, ...sample }) => ({
    id,
    ...settledColumns({
      contract: contractSchema.parse(sample.contract),
      supplied: key === SEED_QUESTION ? seed.answer : null,
      missingImage: seed.missingImages.length > 0,
      attempts: sample.attempts.map((attempt) => ({
        ...attempt,
        verdict: verdictSchema.parse(attempt.verdict),
        checks: statusesSchema.parse(attempt.checks),
      })),
      reviews: sample.reviews.map((r) => ({ ...r, decision: decisionSchema.parse(r.decision) })),
      rollouts: sample.rolloutSets[0],
      verdictsWanted: verdictsWanted(id, policyOf(policies.find((p) => p.datasetId === datasetId))),
    }),
  }))
  await tx.$executeRaw`
    UPDATE "Sample" SET (${SETTLED_COLUMNS}) = (SELECT ${SETTLED_COLUMNS} FROM (SELECT s.*) settled)
    FROM json_populate_recordset(NULL::"Sample", ${JSON.stringify(rows.map(withHold))}::json) s
    WHERE "Sample".id = s.id AND "Sample".id = ANY(${ids}::int[])`
}
