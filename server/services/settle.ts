import { z } from 'zod'
import { contractSchema } from '@/core/answers'
import { scoreRollouts } from '@/core/curriculum/band'
import { policyOf, verdictsWanted } from '@/core/review/policy'
import { decisionSchema, FLAGGED, SECOND_REVIEW, verdictSchema } from '@/core/review/review'
import { SPELLING_ONLY } from '@/core/review/review'
import { liveReviews, standingOf, standingReviews } from '@/core/review/standing'
import { blocks, checkSchema } from '@/core/trace/checks'
import type { Tx } from '@/server/db/types'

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
  const rows = samples.map(
    ({ id, key, seed, attempts, reviews, rolloutSets: [rollouts], ...sample }) => {
      const contract = contractSchema.parse(sample.contract)
      const verdicts = reviews.map((r) => ({ ...r, decision: decisionSchema.parse(r.decision) }))
      const { current, ...standing } = standingOf({
        contract,
        supplied: key === SEED_QUESTION ? seed.answer : null,
        missingImage: seed.missingImages.length > 0,
        attempts: attempts.map((a) => ({ ...a, verdict: verdictSchema.parse(a.verdict) })),
        reviews: verdicts,
      })
      const statuses = Object.entries(statusesSchema.parse(current?.checks ?? {}))
      const taught = attempts.find(({ rationale }) => rationale && rationale === standing.rationale)
      const reviewers = standingReviews(verdicts).map(({ reviewer }) => reviewer)
      const policy = policies.find(({ datasetId }) => datasetId === sample.datasetId)
      const flags = {
        [FLAGGED]: liveReviews(verdicts).some(({ decision }) => decision === 'flag'),
        [SPELLING_ONLY]: current?.secondLook.includes(SPELLING_ONLY),
        [SECOND_REVIEW]: reviewers.length === 1 && verdictsWanted(id, policyOf(policy)) > 1,
      }
      return {
        id,
        ...standing,
        currentAttemptId: current?.id,
        verdict: current?.verdict ?? 'pending',
        confidence: current?.confidence,
        runId: current?.runId,
        reviewers,
        flags: Object.entries(flags).flatMap(([flag, raised]) => (raised ? flag : [])),
        failedChecks: statuses.filter(([, status]) => blocks({ status })).map(([name]) => name),
        simulated: Boolean(current?.simulated || taught?.simulated || rollouts?.simulated),
        ...scoreRollouts(rollouts?.answers ?? [], standing.answer, contract),
      }
    },
  )
  await tx.$executeRaw`
    UPDATE "Sample" SET
      "currentAttemptId" = s."currentAttemptId", verdict = s.verdict, "failedChecks" = s."failedChecks",
      state = s.state, answer = s.answer, rationale = s.rationale, doubts = s.doubts,
      decision = s.decision, overridden = s.overridden, simulated = s.simulated,
      confidence = s.confidence, "runId" = s."runId", reviewers = s.reviewers, flags = s.flags,
      "passRate" = s."passRate", priority = s.priority
    FROM json_populate_recordset(NULL::"Sample", ${JSON.stringify(rows)}::json) s
    WHERE "Sample".id = s.id AND "Sample".id = ANY(${ids}::int[])`
}
