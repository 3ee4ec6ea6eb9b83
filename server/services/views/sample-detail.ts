import { z } from 'zod'
import { contractSchema } from '@/core/answers'
import { InputError } from '@/core/errors'
import {
  decisionSchema,
  doubtSchema,
  errorTypeSchema,
  stateSchema,
  verdictSchema,
} from '@/core/review/review'
import { runStateSchema } from '@/core/run-settings'
import type { TraceEvent } from '@/core/trace/events'
import type { Workbench } from '@/server/workbench'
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
  event.kind === 'tool-call' ? !event.automatic : !['model-call', 'foreign'].includes(event.kind)

/** All that the review screen shows of one sample. */
export async function sampleDetail(
  { db }: Workbench,
  { dataset, id }: { dataset: string; id: number },
) {
  const found = await db.sample.findUnique({
    where: { id, dataset: { name: dataset } },
    omit: { rationale: true, failedChecks: true, datasetId: true, seedId: true },
    include: {
      seed: { omit: { extra: true, key: true, datasetId: true } },
      attempts: {
        omit: { rationale: true, checks: true },
        include: { run: { select: { id: true, state: true, reason: true } } },
        orderBy: { id: 'asc' },
      },
      reviews: { omit: { rationale: true }, orderBy: { sequence: 'asc' } },
    },
  })
  if (!found) throw new InputError(`There is no sample ${id} in ${dataset}. Press J to go on.`)
  const { key, currentAttemptId, ...sample } = found
  const [assets, events] = await Promise.all([
    db.asset.findMany({ where: { hash: { in: sample.seed.images } } }),
    currentAttemptId === null ? [] : attemptTrace({ db }, currentAttemptId),
  ])
  const attempts = sample.attempts.map((attempt) => ({
    ...attemptSchema.parse(attempt),
    imported: isImported(attempt),
  }))
  const current = attempts.find((attempt) => attempt.id === currentAttemptId)
  return {
    ...sample,
    ...cachedSchema.parse(sample),
    evolved: key !== SEED_QUESTION,
    images: sample.seed.images.flatMap((hash) => assets.filter((asset) => asset.hash === hash)),
    attempt: current ? { ...current, events: events.filter(isOnReviewScreen) } : null,
    attempts,
    reviews: sample.reviews.map((review) => reviewSchema.parse(review)),
  }
}

export async function attemptTrace(
  { db }: Pick<Workbench, 'db'>,
  attemptId: number,
): Promise<TraceEvent[]> {
  return unpackTrace((await db.trace.findUnique({ where: { attemptId } }))?.body)
}

/** A browser keeps unsent verdicts by address, and another data folder may be served there later. */
export async function assertAttemptIsOurs(
  { db }: Workbench,
  id: number,
  createdAt: string,
): Promise<void> {
  const attempt = await db.attempt.findUnique({ where: { id }, select: { createdAt: true } })
  if (attempt?.createdAt.toISOString() !== createdAt) {
    throw new InputError('The attempt that it was given on is not in this data folder.')
  }
}
