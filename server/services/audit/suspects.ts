import { agreesWithSupplied, contractSchema } from '@/core/answers'
import { nextBatch, randomReviews, type Suspect } from '@/core/audit/ranking'
import { bitOf } from '@/core/audit/signs'
import { scoreRollouts } from '@/core/curriculum/band'
import type { Db } from '@/server/db/types'
import { findDataset } from '../datasets'
import { SEED_QUESTION } from '../settle'
import { digestDataset } from './digests'

const POINTS = 100

interface Row extends Suspect {
  passRate: number | null
  /** The place of its first review among all reviews. */
  turn: number | null
  /** Where it is reviewed, and so may have lost its doubts. */
  seen: { answer: string; supplied: string | null; contract: unknown } | null
  /** Where a reviewer changed the label: its pass rate is then no longer the machine's answer's. */
  relabelled: { answer: string; contract: unknown; draws: string[] | null } | null
}

/** The samples that the machine accepted, in a fixed random order. */
export async function suspectsIn(db: Db, dataset: string) {
  const { id: datasetId } = await findDataset(db, dataset)
  await digestDataset(db, datasetId)
  const [{ page }] = await db.$queryRaw<[{ page: string | null }]>`
    SELECT json_agg(suspect)::text AS page FROM (
      SELECT s.id, s."passRate",
        (SELECT split_part(digest, ' ', 2)::int FROM "Attempt" WHERE id = s."currentAttemptId")
          | CASE WHEN 'supplied-conflict' = ANY(doubts) THEN ${bitOf('conflict')}::int ELSE 0 END AS pattern,
        decision <> 'accept' AS "isWrong",
        CASE WHEN decision IS NOT NULL THEN
          (SELECT min(sequence) FROM "Review" WHERE "sampleId" = s.id) END AS turn,
        CASE WHEN decision IS NOT NULL AND key = ${SEED_QUESTION} THEN json_build_object('contract', contract,
          'answer', (SELECT answer FROM "Attempt" WHERE id = s."currentAttemptId"),
          'supplied', (SELECT answer FROM "Seed" WHERE id = s."seedId")) END AS seen,
        CASE WHEN overridden THEN json_build_object('contract', contract,
          'answer', (SELECT answer FROM "Attempt" WHERE id = s."currentAttemptId"),
          'draws', (SELECT answers FROM "RolloutSet" WHERE "sampleId" = s.id ORDER BY id DESC LIMIT 1)
        ) END AS relabelled
      FROM "Sample" s WHERE "datasetId" = ${datasetId} AND verdict = 'accepted'
      ORDER BY hashint4(s.id), s.id
    ) suspect`
  return (JSON.parse(page ?? '[]') as Row[]).map(({ relabelled: was, seen, ...row }) => {
    const { passRate } = was
      ? scoreRollouts(was.draws ?? [], was.answer, contractSchema.parse(was.contract))
      : row
    const conflicts =
      seen?.supplied &&
      seen.answer &&
      agreesWithSupplied(seen.answer, seen.supplied, contractSchema.parse(seen.contract))
        .outcome !== 'equal'
    return {
      ...row,
      pattern:
        row.pattern |
        (conflicts ? bitOf('conflict') : 0) |
        (passRate === 0 ? bitOf('unreached') : 0),
    }
  })
}

/** The next batch to review, and the errors that reviews have found so far. */
export async function likelyErrors(db: Db, dataset: string) {
  const suspects = await suspectsIn(db, dataset)
  const batch = nextBatch(suspects)
  const samples = await db.sample.findMany({
    where: { id: { in: batch.map(({ id }) => id) } },
    select: { id: true, question: true },
  })
  const reviewed = suspects.filter(({ turn }) => turn !== null).sort((a, b) => a.turn! - b.turn!)
  const step = Math.ceil(reviewed.length / POINTS)
  const curve = [{ reviews: 0, found: 0 }]
  let found = 0
  for (const [at, { isWrong }] of reviewed.entries()) {
    found += Number(isWrong)
    if ((reviewed.length - 1 - at) % step === 0) curve.push({ reviews: at + 1, found })
  }
  return {
    batch: batch.map((row) => ({
      ...row,
      question: samples.find(({ id }) => id === row.id)!.question,
    })),
    curve,
    random: randomReviews(suspects),
  }
}
