import { inflateSync } from 'node:zlib'
import { z } from 'zod'
import { contractSchema } from '@/core/answers'
import { decisionSchema, doubtSchema, errorTypeSchema } from '@/core/review/review'
import { drawnRegionsSchema, stateSchema, verdictSchema } from '@/core/review/review'
import { checkSchema } from '@/core/trace/checks'
import { TRACE_VERSION } from '@/core/trace/events'
import type { Review, Seed } from '@/server/db/generated/client'
import { attemptKey } from '@/server/formats/identity'
import type { AuditAttempt, AuditRecord, ExportImage } from '@/server/formats/records'
import type { JsonObject, ReviewRecord, SeedRecord } from '@/server/formats/records'
import { historiesAfter, type AttemptRow } from './history'
import { withPictures, type ExportScope, type Pictures } from './scope'
import { SEED_QUESTION } from '../settle'
import { unpackTrace } from '../traces'

const statusesSchema = z.record(z.string(), checkSchema.shape.status)

const seedRecord = (seed: Seed, pictures: Pictures): SeedRecord<ExportImage> => ({
  sourceId: seed.sourceId,
  question: seed.question,
  choices: seed.choices,
  answer: seed.answer,
  images: pictures.images,
  missingImages: pictures.missingImages,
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

const TRACE_START = `{"version":${TRACE_VERSION},"events":`

/** A trace of today's version was checked when it was stored, and is passed on unparsed. */
function eventsJson(body: Buffer | null): Buffer {
  const json = body && inflateSync(body)
  return json?.toString('latin1', 0, TRACE_START.length) === TRACE_START
    ? json.subarray(TRACE_START.length, -1)
    : Buffer.from(JSON.stringify(unpackTrace(body)))
}

const attemptRecord = (attempt: AttemptRow, reviews: Review[]): AuditAttempt => ({
  key: attemptKey(attempt),
  origin: attempt.origin,
  verdict: verdictSchema.parse(attempt.verdict),
  answer: attempt.answer,
  rationale: attempt.rationale,
  confidence: attempt.confidence,
  reason: attempt.reason,
  checks: statusesSchema.parse(attempt.checks),
  secondLook: attempt.secondLook,
  simulated: attempt.simulated,
  createdAt: attempt.createdAt,
  reviews: reviews.filter(({ attemptId }) => attemptId === attempt.id).map(reviewRecord),
  eventsJson: eventsJson(attempt.body),
})

/** Every sample, whatever its verdict, with all its history. */
export async function* auditRecords(scope: ExportScope): AsyncGenerator<AuditRecord> {
  const { wb, datasetId, leaveOut } = scope
  const pageAfter = (id: number) => historiesAfter(wb.pool, datasetId, id)
  for await (const [history, pictures] of withPictures(scope, pageAfter, ({ seed }) => seed)) {
    const { sample, seed, reviews, rollouts } = history
    const attempts = history.attempts.map((attempt) => attemptRecord(attempt, reviews))
    const { parent } = sample
    yield {
      seed: seedRecord(seed, pictures),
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
      rollouts: rollouts.map(({ id, sampleId, ...set }) => set),
      attempts,
      current: attempts[history.attempts.findIndex(({ id }) => id === sample.currentAttemptId)],
      state: stateSchema.parse(sample.state),
      label: sample.answer,
      flags: [...sample.doubts, ...sample.flags],
    }
  }
  const unrun = await wb.db.seed.count({ where: { datasetId, samples: { none: {} } } })
  if (unrun > 0) leaveOut('A seed with no sample yet; the seeds format holds these.', unrun)
}
