import { setImmediate } from 'node:timers/promises'
import { inflateSync } from 'node:zlib'
import { z } from 'zod'
import { contractSchema } from '@/core/answers'
import { decisionSchema, doubtSchema, errorTypeSchema } from '@/core/review/review'
import { drawnRegionsSchema, stateSchema, verdictSchema } from '@/core/review/review'
import { checkSchema } from '@/core/trace/checks'
import { TRACE_VERSION } from '@/core/trace/events'
import type { Attempt, Review, Seed } from '@/server/db/generated/client'
import { attemptKey } from '@/server/formats/identity'
import type { AuditAttempt, AuditRecord, ExportImage } from '@/server/formats/records'
import type { JsonObject, ReviewRecord, SeedRecord } from '@/server/formats/records'
import { withPictures, type ExportScope, type Pictures } from './export-scope'
import { SEED_QUESTION } from './settle'
import { unpackTrace } from './traces'

const statusesSchema = z.record(z.string(), checkSchema.shape.status)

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

const TRACE_START = `{"version":${TRACE_VERSION},"events":`

/** A trace of today's version was checked when it was stored, and is passed on unparsed. */
function eventsJson(body: Buffer | undefined): Buffer {
  const json = body && inflateSync(body)
  return json?.toString('latin1', 0, TRACE_START.length) === TRACE_START
    ? json.subarray(TRACE_START.length, -1)
    : Buffer.from(JSON.stringify(unpackTrace(body)))
}

const attemptRecord = (attempt: Attempt & { reviews: Review[] }, body?: Buffer): AuditAttempt => ({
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
  reviews: attempt.reviews.map(reviewRecord),
  eventsJson: eventsJson(body),
})

async function samplesAfter({ wb, datasetId }: ExportScope, gt: number) {
  const samples = await wb.db.sample.findMany({
    where: { datasetId, id: { gt } },
    include: {
      seed: true,
      parent: { select: { key: true, question: true, choices: true } },
      rolloutSets: { omit: { id: true, sampleId: true }, orderBy: { id: 'asc' } },
      attempts: { include: { reviews: true }, orderBy: { id: 'asc' } },
    },
    orderBy: { id: 'asc' },
    take: 400,
  })
  // Straight from the driver: Prisma would pass each body through base64.
  const { rows } = await wb.pool.query<{ attemptId: number; body: Buffer }>(
    'SELECT "attemptId", body FROM "Trace" WHERE "attemptId" = ANY($1::int[])',
    [samples.flatMap(({ attempts }) => attempts.map(({ id }) => id))],
  )
  const bodies = new Map(rows.map(({ attemptId, body }) => [attemptId, body]))
  return samples.map((sample) => ({ ...sample, bodies }))
}

/** Asks for the next page at once, so that the database works while this one is written. */
function readingAhead<Row extends { id: number }>(pageAfter: (id: number) => Promise<Row[]>) {
  let next: { after: number; page: Promise<Row[]> } | undefined
  return async (id: number) => {
    const page = await (next?.after === id ? next.page : pageAfter(id))
    const after = page.at(-1)?.id
    next = after === undefined ? undefined : { after, page: pageAfter(after) }
    // A failure is thrown above, in its turn.
    next?.page.catch(() => {})
    return page
  }
}

/** Every sample, whatever its verdict, with all its history. */
export async function* auditRecords(scope: ExportScope): AsyncGenerator<AuditRecord> {
  const { wb, datasetId, leaveOut } = scope
  const pageAfter = (id: number) => samplesAfter(scope, id)
  const pages = scope.selectedAfter ? pageAfter : readingAhead(pageAfter)
  let rows = 0
  for await (const [sample, pictures] of withPictures(scope, pages, ({ seed }) => seed)) {
    // Lets the database's replies in, and the app's other requests.
    if (++rows % 16 === 0) await setImmediate()
    const attempts = sample.attempts.map((one) => attemptRecord(one, sample.bodies.get(one.id)))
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
