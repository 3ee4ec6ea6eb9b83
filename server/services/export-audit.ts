import { z } from 'zod'
import { contractSchema } from '@/core/answers'
import { decisionSchema, doubtSchema, errorTypeSchema } from '@/core/review/review'
import { drawnRegionsSchema, stateSchema, verdictSchema } from '@/core/review/review'
import type { Attempt, Review, Seed, Trace } from '@/server/db/generated/client'
import { attemptKey } from '@/server/formats/identity'
import type { AttemptRecord, AuditRecord, ExportImage } from '@/server/formats/records'
import type { JsonObject, ReviewRecord, SeedRecord } from '@/server/formats/records'
import { withPictures, type ExportScope, type Pictures } from './export-scope'
import { SEED_QUESTION } from './settle'
import { unpackTrace } from './traces'

const statusesSchema = z.record(z.string(), z.string())

const seedRecord = (seed: Seed, pictures: Pictures): SeedRecord<ExportImage> => ({
  sourceId: seed.sourceId,
  question: seed.question,
  choices: seed.choices,
  answer: seed.answer,
  ...pictures,
  licence: seed.licence,
  extra: seed.extra as JsonObject,
})

export async function* seedRecords(scope: ExportScope): AsyncGenerator<SeedRecord<ExportImage>> {
  const { wb, datasetId } = scope
  const pageAfter = (gt: number) =>
    wb.db.seed.findMany({ where: { datasetId, id: { gt } }, orderBy: { id: 'asc' }, take: 500 })
  for await (const [seed, pictures] of withPictures(scope, pageAfter, (seed) => seed))
    yield seedRecord(seed, pictures)
}

const reviewRecord = ({ sequence, sampleId, attemptId, ...review }: Review): ReviewRecord => ({
  ...review,
  order: sequence,
  decision: decisionSchema.parse(review.decision),
  errorType: review.errorType === null ? null : errorTypeSchema.parse(review.errorType),
  shownDoubts: review.shownDoubts.map((doubt) => doubtSchema.parse(doubt)),
  regions: drawnRegionsSchema.parse(review.regions),
})

const attemptRecord = (
  attempt: Attempt & { trace: Trace | null; reviews: Review[] },
): AttemptRecord => ({
  key: attemptKey(attempt),
  origin: attempt.origin,
  verdict: verdictSchema.parse(attempt.verdict),
  answer: attempt.answer,
  rationale: attempt.rationale,
  confidence: attempt.confidence,
  reason: attempt.reason,
  checks: statusesSchema.parse(attempt.checks),
  simulated: attempt.simulated,
  createdAt: attempt.createdAt,
  reviews: attempt.reviews.map(reviewRecord),
  events: unpackTrace(attempt.trace?.body),
})

/** Every sample, whatever its verdict, with all its history. */
export async function* auditRecords(scope: ExportScope): AsyncGenerator<AuditRecord> {
  const { wb, datasetId, leaveOut } = scope
  const pageAfter = (gt: number) =>
    wb.db.sample.findMany({
      where: { datasetId, id: { gt } },
      include: {
        seed: true,
        parent: { select: { key: true, question: true, choices: true } },
        rolloutSets: { omit: { id: true, sampleId: true }, orderBy: { id: 'asc' } },
        attempts: { include: { trace: true, reviews: true }, orderBy: { id: 'asc' } },
      },
      orderBy: { id: 'asc' },
      take: 200,
    })
  for await (const [sample, pictures] of withPictures(scope, pageAfter, ({ seed }) => seed)) {
    const attempts = sample.attempts.map(attemptRecord)
    const { parent } = sample
    yield {
      seed: seedRecord(sample.seed, pictures),
      evolved: sample.key !== SEED_QUESTION,
      question: sample.question,
      choices: sample.choices,
      contract: contractSchema.parse(sample.contract),
      topic: sample.topic,
      route: sample.route,
      operator: sample.operator,
      round: sample.round,
      parent: parent && {
        evolved: parent.key !== SEED_QUESTION,
        question: parent.question,
        choices: parent.choices,
      },
      rollouts: sample.rolloutSets,
      attempts,
      current: attempts[sample.attempts.findIndex(({ id }) => id === sample.currentAttemptId)],
      state: stateSchema.parse(sample.state),
      label: sample.answer,
      flags: [...sample.doubts, ...sample.flags],
    }
  }
  const unrun = await wb.db.seed.count({ where: { datasetId, samples: { none: {} } } })
  if (unrun > 0) leaveOut('A seed with no sample yet; the seeds format holds these.', unrun)
}
