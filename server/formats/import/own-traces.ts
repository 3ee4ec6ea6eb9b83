import { z } from 'zod'
import { contractSchema, inferContract } from '@/core/answers'
import { InputError } from '@/core/errors'
import { decisionSchema, doubtSchema, drawnRegionsSchema } from '@/core/review/review'
import { errorTypeSchema, secondLookSchema, verdictSchema } from '@/core/review/review'
import { checkSchema } from '@/core/trace/checks'
import { eventsOf, traceEventSchema } from '@/core/trace/events'
import { contentKey } from '../identity'
import { TRACES_FORMAT } from '../own-files'
import type { AttemptRecord, ImportRecord, JsonObject } from '../records'
import type { ImageFinder } from './images'
import { recordsOf, type Importer } from './importer'
import { parseAs } from './json'
import { MAX_HISTORY } from './limits'
import { checkSize } from './options'
import {
  checkVersion,
  optionalText,
  OWN_NESTING,
  ownSeed,
  ownSeedSchema,
  textList,
} from './own-seeds'

/** Other tools write a space for the T, or leave the colon out of the offset. */
const date = z
  .string()
  .transform((text) => text.replace(' ', 'T').replace(/([+-]\d\d)(\d\d)$/, '$1:$2'))
  .pipe(z.iso.datetime({ offset: true }))
  .transform((text) => new Date(text))
  .pipe(z.date().min(new Date(0)))
const key = z.string().min(1).max(200)
/** Counted from 1. A sample that has had no attempt has 0. */
const attemptNumber = z.int().nonnegative().default(1)

const attemptSchema = z.object({
  attempt: attemptNumber,
  attemptKey: key.optional(),
  origin: z.string().default('traces'),
  verdict: verdictSchema,
  answer: optionalText,
  rationale: optionalText,
  confidence: z.number().min(0).max(1).nullable().default(null),
  reason: z.string().default(''),
  checks: z.partialRecord(checkSchema.shape.name, checkSchema.shape.status).default({}),
  secondLook: z.array(secondLookSchema).default([]),
  simulated: z.boolean().default(false),
  createdAt: date.optional(),
  events: z.array(traceEventSchema),
})

const reviewSchema = z.object({
  id: key,
  attempt: attemptNumber,
  reviewer: z.string(),
  decision: decisionSchema,
  answer: optionalText,
  rationale: optionalText,
  errorType: errorTypeSchema.nullable().default(null),
  shownDoubts: z.array(doubtSchema).default([]),
  undoes: optionalText,
  note: optionalText,
  regions: drawnRegionsSchema.default([]),
  ruling: z.boolean().default(false),
  createdAt: date,
})

const rolloutSchema = z.object({
  key,
  model: z.string(),
  answers: z.array(z.string()),
  simulated: z.boolean().default(false),
  createdAt: date.optional(),
})

const lineSchema = z.object({
  ...ownSeedSchema.shape,
  ...attemptSchema.shape,
  seed: z
    .object({ question: z.string(), choices: z.array(z.string()), answer: z.string().nullable() })
    .partial()
    .default({}),
  flags: z.array(z.string()).catch([]),
  contract: contractSchema.optional(),
  topic: optionalText,
  route: optionalText,
  operator: optionalText,
  round: z.int32().nonnegative().optional(),
  parent: z
    .object({ evolved: z.boolean(), question: z.string(), choices: textList })
    .nullable()
    .default(null),
  rollouts: z.array(rolloutSchema).max(MAX_HISTORY).default([]),
  otherAttempts: z.array(attemptSchema).max(MAX_HISTORY).default([]),
  reviews: z.array(reviewSchema).max(MAX_HISTORY).default([]),
})

const compiledLine = z.compile(lineSchema, { strict: true })

function attemptsOf(line: z.output<typeof lineSchema>): AttemptRecord[] {
  const attempts = [line, ...line.otherAttempts]
    .filter(({ attempt }) => attempt > 0)
    .sort((a, b) => a.attempt - b.attempt)
  const numbers = new Set(attempts.map(({ attempt }) => attempt))
  if (numbers.size < attempts.length) throw new InputError('Two attempts have the same number.')
  const stray = line.reviews.find(({ attempt }) => !numbers.has(attempt))
  if (stray) throw new InputError(`Review ${stray.id} is of an attempt that this line lacks.`)

  const reviews = line.reviews.map((review, order) => ({ ...review, order }))
  return attempts.map((each) => ({
    key: each.attemptKey ?? contentKey([each.attempt, each.verdict, each.answer, each.events]),
    origin: each.origin,
    verdict: each.verdict,
    answer: each.answer,
    rationale: each.rationale,
    confidence: each.confidence,
    reason: each.reason,
    checks: each.checks,
    // The benchmark may not be here, and then nothing else would hold it.
    secondLook:
      each === line && line.flags.includes('benchmark-hit')
        ? [...new Set([...each.secondLook, 'benchmark-at-source'])]
        : each.secondLook,
    simulated:
      each.simulated || eventsOf(each.events, 'model-call').some(({ reply }) => reply.simulated),
    createdAt: each.createdAt,
    events: each.events,
    reviews: reviews.flatMap(({ attempt, ...review }) => (attempt === each.attempt ? review : [])),
  }))
}

/** The line's own `answer` is its attempt's. */
const seedOf = (line: z.output<typeof lineSchema>): z.output<typeof ownSeedSchema> => ({
  sourceId: line.sourceId,
  question: line.seed.question ?? line.question,
  choices: line.seed.choices ?? line.choices,
  answer: line.seed.answer ?? null,
  images: line.images,
  missingImages: line.missingImages,
  licence: line.licence,
  extra: line.extra,
})

/** `state` and `label` are not read: they follow from the attempts and reviews. */
async function toRecord(row: JsonObject, images: ImageFinder): Promise<ImportRecord> {
  checkVersion(row)
  const line = parseAs(compiledLine, row)
  const { question, choices, topic, route, operator, parent, rollouts } = line
  const evolved = line.seed.question !== undefined
  checkSize(line)
  const attempts = attemptsOf(line)
  const contract = line.contract ?? inferContract(line)
  return {
    seed: await ownSeed(seedOf(line), images),
    sample: {
      evolved,
      question,
      choices,
      contract: contract.kind === 'choice' ? { ...contract, choices } : contract,
      topic,
      route,
      operator,
      round: line.round ?? Number(evolved),
      parent,
      attempts,
      rollouts,
    },
  }
}

export const ownTraces: Importer = {
  name: 'traces',
  // Also without its mark, or a rejected answer would come in as a seed's supplied one.
  recognises: ({ head: [first] }) =>
    first !== undefined &&
    (first.format === TRACES_FORMAT || ('verdict' in first && 'events' in first)),
  read: ({ rows, images }) => recordsOf(rows(), (row) => toRecord(row, images), OWN_NESTING),
}
