import { z } from 'zod'
import { contractSchema } from '@/core/answers'
import { InputError } from '@/core/errors'
import {
  decisionSchema,
  doubtSchema,
  drawnRegionsSchema,
  errorTypeSchema,
  stateSchema,
  verdictSchema,
} from '@/core/review/review'
import { runStateSchema } from '@/core/run-settings'
import type { TraceEvent } from '@/core/trace/events'
import { assertRevealed, hasCommitted, type Reviewing } from '../review/blind'
import { reviewPolicy } from '../review/policy'
import { SEED_QUESTION } from '../settle'
import { unpackTrace } from '../traces'
import { isImported } from './sample-list'

const time = z.date().transform((date) => date.toISOString())

const cachedSchema = z.object({
  contract: contractSchema,
  verdict: verdictSchema,
  state: stateSchema,
  doubts: z.array(doubtSchema),
  decision: decisionSchema.nullable(),
})

const reviewSchema = z.object({
  id: z.string(),
  attemptId: z.int(),
  reviewer: z.string(),
  decision: decisionSchema,
  answer: z.string().nullable(),
  errorType: errorTypeSchema.nullable(),
  shownDoubts: z.array(doubtSchema),
  undoes: z.string().nullable(),
  note: z.string().nullable(),
  regions: drawnRegionsSchema,
  ruling: z.boolean(),
  createdAt: time,
})

const attemptSchema = z.object({
  id: z.int(),
  verdict: verdictSchema,
  answer: z.string().nullable(),
  reason: z.string(),
  simulated: z.boolean(),
  createdAt: time,
  run: z.object({ id: z.int(), state: runStateSchema, reason: z.string().nullable() }).nullable(),
})

/** Prompts and raw data are most of a trace's bytes, and only the full trace shows them. */
const isOnReviewScreen = (event: TraceEvent) =>
  event.kind === 'tool-call'
    ? !event.automatic || event.path.endsWith('/ocr')
    : !['model-call', 'foreign'].includes(event.kind)

/** All that the review screen shows of one sample: in blind mode, at first only what it asks. */
export async function sampleDetail(
  { db, reviewer }: Reviewing,
  { dataset, id }: { dataset: string; id: number },
) {
  const found = await db.sample.findUnique({
    where: { id, dataset: { name: dataset } },
    omit: { rationale: true, failedChecks: true },
    include: {
      seed: { omit: { extra: true, key: true, datasetId: true } },
      parent: { select: { id: true, question: true, choices: true } },
      attempts: {
        omit: { rationale: true, checks: true },
        include: { run: { select: { id: true, state: true, reason: true } } },
        orderBy: { id: 'asc' },
      },
      reviews: { omit: { rationale: true }, orderBy: { sequence: 'asc' } },
      rolloutSets: {
        select: { model: true, answers: true, simulated: true },
        orderBy: { id: 'desc' },
        take: 1,
      },
    },
  })
  if (!found) throw new InputError(`There is no sample ${id} in ${dataset}. Press J to go on.`)
  const { key, currentAttemptId, datasetId, rolloutSets, seed, ...sample } = found
  const [assets, policy, trace] = await Promise.all([
    db.asset.findMany({ where: { hash: { in: seed.images } } }),
    reviewPolicy(db, datasetId),
    currentAttemptId === null
      ? null
      : db.trace.findUnique({ where: { attemptId: currentAttemptId } }),
  ])
  const attempts = sample.attempts.map((attempt) => ({
    ...attemptSchema.parse(attempt),
    imported: isImported(attempt),
  }))
  const current = attempts.find((attempt) => attempt.id === currentAttemptId)
  const cached = cachedSchema.parse(sample)
  const images = seed.images.flatMap((hash) => assets.filter((asset) => asset.hash === hash))
  const evolved = key !== SEED_QUESTION

  if (policy.blind && current && !hasCommitted(sample.reviews, reviewer)) {
    // Named one by one, so that no column added later can slip through.
    return {
      blind: true as const,
      id,
      reviewer,
      question: sample.question,
      choices: sample.choices,
      contract: cached.contract,
      images,
      seed: { sourceId: seed.sourceId },
      attempt: { id: current.id, createdAt: current.createdAt },
    }
  }
  const events = unpackTrace(trace?.body).filter(isOnReviewScreen)
  return {
    blind: false as const,
    ...sample,
    ...cached,
    reviewer,
    evolved,
    images,
    // The seed's own question may be a sample that is still to be answered blind.
    seed: policy.blind && (evolved || !current) ? { ...seed, answer: null } : seed,
    rollouts: rolloutSets[0] ?? null,
    attempt: current ? { ...current, events } : null,
    attempts,
    reviews: sample.reviews.map((review) => reviewSchema.parse(review)),
  }
}

export async function attemptTrace({ db, reviewer }: Reviewing, id: number): Promise<TraceEvent[]> {
  const attempt = await db.attempt.findUnique({
    where: { id },
    select: { trace: true, sample: { select: { id: true, datasetId: true } } },
  })
  if (attempt) await assertRevealed(db, reviewer, attempt.sample)
  return unpackTrace(attempt?.trace?.body)
}
