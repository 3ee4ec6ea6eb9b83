import type { Pool } from 'pg'
import { z } from 'zod'
import { contractSchema } from '@/core/answers'
import { policyOf } from '@/core/review/policy'
import {
  decisionSchema,
  doubtSchema,
  drawnRegionsSchema,
  errorTypeSchema,
  stateSchema,
  verdictSchema,
} from '@/core/review/review'
import { runStateSchema } from '@/core/run-settings'

/** JSON has a time as it is stored: in UTC, with no zone. */
const time = z.string().transform((stored) => new Date(`${stored}Z`).toISOString())
const text = z.string().nullable()
/** A list that was never written is null. */
const listOf = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item)
    .nullable()
    .transform((list) => list ?? [])
const texts = listOf(z.string())

const reviewSchema = z.object({
  id: z.string(),
  attemptId: z.int(),
  reviewer: z.string(),
  decision: decisionSchema,
  answer: text,
  errorType: errorTypeSchema.nullable(),
  shownDoubts: listOf(doubtSchema),
  undoes: text,
  note: text,
  regions: drawnRegionsSchema,
  ruling: z.boolean(),
  createdAt: time,
})

const runSchema = z.object({ id: z.int(), state: runStateSchema, reason: text })

const attemptSchema = z.object({
  id: z.int(),
  origin: z.string(),
  verdict: verdictSchema,
  answer: text,
  reason: z.string(),
  simulated: z.boolean(),
  createdAt: time,
})

const askedSchema = z.object({ id: z.int(), question: z.string(), choices: texts })

const seedSchema = askedSchema.extend({
  sourceId: z.string(),
  answer: text,
  images: texts,
  missingImages: texts,
  licence: text,
})

const assetSchema = z.object({
  hash: z.string(),
  width: z.int(),
  height: z.int(),
  format: z.string(),
})

const rolloutsSchema = z.object({ model: z.string(), answers: texts, simulated: z.boolean() })

const sampleSchema = askedSchema.extend({
  seedId: z.int(),
  key: z.string(),
  contract: contractSchema,
  topic: text,
  route: text,
  operator: text,
  round: z.int(),
  parentId: z.int().nullable(),
  currentAttemptId: z.int().nullable(),
  verdict: verdictSchema,
  state: stateSchema,
  answer: text,
  doubts: listOf(doubtSchema),
  decision: decisionSchema.nullable(),
  overridden: z.boolean(),
  simulated: z.boolean(),
  confidence: z.number().nullable(),
  runId: z.int().nullable(),
  flags: texts,
  reviewers: texts,
  passRate: z.number().nullable(),
  priority: z.number().nullable(),
})

const recordSchema = z.object({
  sample: sampleSchema,
  seed: seedSchema,
  parent: askedSchema.nullable(),
  attempts: listOf(attemptSchema.extend({ run: runSchema.nullable() })),
  reviews: listOf(reviewSchema),
  rollouts: rolloutsSchema.nullable(),
  images: listOf(assetSchema),
  policy: z.unknown().transform((policy) => policyOf({ policy })),
  trace: z.instanceof(Uint8Array).nullable(),
})

const fields = (table: string, schema: z.ZodObject) =>
  Object.keys(schema.shape).map((name) => `${table}."${name}"`)
const one = (select: string) => `(SELECT to_json(found) FROM (SELECT ${select}) found)`
const all = (select: string) => `(SELECT json_agg(found) FROM (SELECT ${select}) found)`

const RECORD = `SELECT
  ${one(`${fields('s', sampleSchema)}`)} AS sample,
  ${one(`${fields('seed', seedSchema)}`)} AS seed,
  ${one(`${fields('p', askedSchema)} FROM "Sample" p WHERE p.id = s."parentId"`)} AS parent,
  ${all(`${fields('a', attemptSchema)},
    ${one(`${fields('r', runSchema)} FROM "Run" r WHERE r.id = a."runId"`)} AS run
    FROM "Attempt" a WHERE a."sampleId" = s.id ORDER BY a.id + 0`)} AS attempts,
  ${all(`${fields('r', reviewSchema)}
    FROM "Review" r WHERE r."sampleId" = s.id ORDER BY r.sequence + 0`)} AS reviews,
  ${one(`${fields('r', rolloutsSchema)}
    FROM "RolloutSet" r WHERE r."sampleId" = s.id ORDER BY r.id + 0 DESC LIMIT 1`)} AS rollouts,
  ${all(`${fields('a', assetSchema)} FROM unnest(seed.images) WITH ORDINALITY image(hash, place),
    LATERAL (SELECT * FROM "Asset" WHERE hash = image.hash OFFSET 0) a ORDER BY place`)} AS images,
  (SELECT policy FROM "ReviewPolicy" WHERE "datasetId" = s."datasetId"),
  (SELECT body FROM "Trace" WHERE "attemptId" = s."currentAttemptId") AS trace
  FROM "Sample" s JOIN "Seed" seed ON seed.id = s."seedId"
  WHERE s.id = $1 AND (SELECT name FROM "Dataset" WHERE id = s."datasetId") = $2`

/**
 * A sample with all that belongs to it, as of one moment. One prepared statement, where Prisma
 * would send ten: the browser asks for every sample that a reviewer may open next.
 */
export async function sampleRecord(pool: Pool, dataset: string, id: number) {
  const { rows } = await pool.query({ name: 'sample-record', text: RECORD, values: [id, dataset] })
  return recordSchema.optional().parse(rows[0])
}
