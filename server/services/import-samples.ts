import type { Tx } from '@/server/db/types'
import { attemptKey } from '@/server/formats/identity'
import type { AttemptRecord, SampleRecord } from '@/server/formats/records'
import { storeReviews } from './import-reviews'
import { evolvedKey } from './sample-key'
import { lockSamples, SEED_QUESTION } from './settle'

export interface PackedSample extends Omit<SampleRecord, 'attempts'> {
  attempts: (Omit<AttemptRecord, 'events'> & {
    digest: string | null
    body: Uint8Array<ArrayBuffer>
  })[]
}

interface Incoming extends PackedSample {
  seedId: number
  /** Called when this row turns out to add something. */
  onChange(): void
}

const keyOf = ({ evolved, question, choices }: NonNullable<SampleRecord['parent']>) =>
  evolved ? evolvedKey(question, choices) : SEED_QUESTION

/** The first of each slot among the rows whose slot is not taken. */
function newcomers<Row>(
  rows: readonly Row[],
  slotOf: (row: Row) => string,
  taken: Iterable<string>,
) {
  const seen = new Set(taken)
  return rows.filter((row) => !seen.has(slotOf(row)) && seen.add(slotOf(row)))
}

// Rows travel as one JSON text, which costs a small part of what a parameter for each value does.

async function ensureSamples(tx: Tx, datasetId: number, incoming: readonly Incoming[]) {
  const rows = incoming.map((row) => ({ ...row, key: keyOf(row) }))
  const slotOf = ({ seedId, key }: { seedId: number; key: string }) => `${seedId}/${key}`
  const data = rows.map(({ attempts, rollouts, parent, ...sample }) => sample)
  type Found = { id: number; seedId: number; key: string }[]
  const created = await tx.$queryRaw<Found>`
    INSERT INTO "Sample"
      ("datasetId", "seedId", key, question, choices, contract, topic, route, operator, round)
    SELECT ${datasetId}::int, "seedId", key, question, choices, contract, topic, route, operator, round
    FROM json_populate_recordset(NULL::"Sample", ${JSON.stringify(data)}::json)
    ON CONFLICT DO NOTHING
    RETURNING id, "seedId", key`
  const ids = new Map(created.map((sample) => [slotOf(sample), sample.id]))
  for (const row of newcomers(rows, slotOf, [])) if (ids.has(slotOf(row))) row.onChange()

  const older = rows.filter((row) => !ids.has(slotOf(row)))
  const where = {
    seedId: { in: older.map(({ seedId }) => seedId) },
    key: { in: older.map(({ key }) => key) },
  }
  const select = { id: true, seedId: true, key: true } as const
  const known = older.length > 0 ? await tx.sample.findMany({ where, select }) : []
  for (const sample of known) ids.set(slotOf(sample), sample.id)
  return {
    rows: rows.map((row) => ({ ...row, sampleId: ids.get(slotOf(row))! })),
    knownIds: known.map(({ id }) => id),
  }
}

type Placed = Incoming & { sampleId: number }

/** A parent is of an earlier round, so no file can make a loop. */
async function linkParents(tx: Tx, rows: readonly Placed[]): Promise<void> {
  const links = rows.flatMap(({ sampleId: id, parent }) =>
    parent ? { id, key: keyOf(parent) } : [],
  )
  if (links.length === 0) return
  const linked = await tx.$queryRaw<{ id: number }[]>`
    UPDATE "Sample" child SET "parentId" = parent.id
    FROM json_to_recordset(${JSON.stringify(links)}::json) AS link (id int, key text), "Sample" parent
    WHERE child.id = link.id AND child.id = ANY(${links.map(({ id }) => id)}::int[])
      AND child."parentId" IS NULL
      AND parent."seedId" = child."seedId" AND parent.key = link.key AND parent.round < child.round
    RETURNING child.id`
  for (const { id } of linked) rows.find(({ sampleId }) => sampleId === id)?.onChange()
}

async function storeRollouts(tx: Tx, rows: readonly Placed[]) {
  const data = rows.flatMap(({ sampleId, rollouts }) =>
    rollouts.map((set) => ({ ...set, sampleId })),
  )
  if (data.length === 0) return []
  const select = { sampleId: true } as const
  const created = await tx.rolloutSet.createManyAndReturn({ data, select, skipDuplicates: true })
  return created.map((set) => rows.find(({ sampleId }) => sampleId === set.sampleId)!)
}

const attemptSlot = ({ sampleId, key }: { sampleId: number; key: string | null }) =>
  `${sampleId}/${key}`

async function storeAttempts(tx: Tx, rows: readonly Placed[], knownIds: number[]) {
  const select = { id: true, sampleId: true, key: true, verdict: true, createdAt: true } as const
  const where = { sampleId: { in: knownIds } }
  const stored = knownIds.length > 0 ? await tx.attempt.findMany({ where, select }) : []
  const ids = new Map(stored.map((one) => [attemptSlot({ ...one, key: attemptKey(one) }), one.id]))
  const attempts = rows.flatMap(({ attempts, sampleId, onChange }) =>
    attempts.map((attempt) => ({ ...attempt, sampleId, onChange })),
  )
  const fresh = newcomers(attempts, attemptSlot, ids.keys())
  if (fresh.length === 0) return { ids, fresh }

  const data = fresh.map(({ body, reviews, ...attempt }) => attempt)
  const created = await tx.$queryRaw<{ id: number; sampleId: number; key: string }[]>`
    INSERT INTO "Attempt" ("sampleId", key, origin, verdict, answer, rationale, confidence, reason,
      checks, "secondLook", digest, simulated, "createdAt")
    SELECT "sampleId", key, origin, verdict, answer, rationale, confidence, reason,
      checks, coalesce("secondLook", '{}'), digest, simulated, coalesce("createdAt", now())
    FROM json_populate_recordset(NULL::"Attempt", ${JSON.stringify(data)}::json)
    RETURNING id, "sampleId", key`
  for (const attempt of created) ids.set(attemptSlot(attempt), attempt.id)

  // All bodies as one run of bytes: an array of them would travel as hexadecimal text.
  let end = 1
  const parts = fresh.map(({ body: { length }, ...attempt }) => ({
    id: ids.get(attemptSlot(attempt)),
    start: (end += length) - length,
    length,
  }))
  await tx.$executeRaw`
    INSERT INTO "Trace" ("attemptId", body)
    SELECT id, substring(${Buffer.concat(fresh.map(({ body }) => body))}::bytea FROM start FOR length)
    FROM json_to_recordset(${JSON.stringify(parts)}::json) AS part (id int, start int, length int)`
  return { ids, fresh }
}

/** Adds the samples and the parts of their history that are new. Gives those that need settling. */
export async function storeSamples(
  tx: Tx,
  datasetId: number,
  incoming: readonly Incoming[],
): Promise<number[]> {
  if (incoming.length === 0) return []
  const { rows, knownIds } = await ensureSamples(tx, datasetId, incoming)
  if (knownIds.length > 0) await lockSamples(tx, knownIds)
  await linkParents(tx, rows)
  const { ids, fresh } = await storeAttempts(tx, rows, knownIds)
  const reviews = await storeReviews(
    tx,
    rows.map(({ attempts, sampleId, onChange }) =>
      attempts
        .flatMap(({ key, reviews }) => {
          const attemptId = ids.get(attemptSlot({ sampleId, key }))!
          return reviews.map((review) => ({ ...review, sampleId, attemptId, onChange }))
        })
        .sort((a, b) => a.order - b.order),
    ),
  )
  const added = [...fresh, ...reviews, ...(await storeRollouts(tx, rows))]
  for (const { onChange } of added) onChange()
  return added.map(({ sampleId }) => sampleId)
}
