import type { Tx } from '@/server/db/types'
import { attemptKey } from '@/server/formats/identity'
import type { SampleRecord } from '@/server/formats/records'
import type { PackedSample } from './import-prepare'
import { storeReviews } from './import-reviews'
import { evolvedKey } from './sample-key'
import { lockSamples, SEED_QUESTION } from './settle'
import { SETTLED_COLUMNS } from './settled'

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

/** Ids for all the attempts, in order, so that a new sample can name its current one at once. */
async function withAttemptIds(tx: Tx, incoming: readonly Incoming[]) {
  const count = incoming.reduce((sum, { attempts }) => sum + attempts.length, 0)
  const [{ ids }] = await tx.$queryRaw<[{ ids: number[] }]>`
    SELECT ARRAY(SELECT nextval('"Attempt_id_seq"')::int FROM generate_series(1, ${count}::int)) AS ids`
  let next = 0
  return incoming.map((row) => ({
    ...row,
    key: keyOf(row),
    attempts: row.attempts.map((attempt) => ({ ...attempt, id: ids[next++]! })),
  }))
}

/** A new sample is written once, as its row settles it: writing it again would double the work. */
async function ensureSamples(tx: Tx, datasetId: number, incoming: readonly Incoming[]) {
  const rows = await withAttemptIds(tx, incoming)
  const slotOf = ({ seedId, key }: { seedId: number; key: string }) => `${seedId}/${key}`
  const firsts = newcomers(rows, slotOf, [])
  const data = firsts.map(({ attempts, rollouts, parent, settled, ...sample }) => ({
    ...sample,
    ...settled,
    currentAttemptId: attempts[settled.currentAttemptId ?? -1]?.id,
  }))
  type Found = { id: number; seedId: number; key: string }[]
  const created = await tx.$queryRaw<Found>`
    INSERT INTO "Sample" ("datasetId", "seedId", key, question, choices, contract, topic, route,
      operator, round, ${SETTLED_COLUMNS})
    SELECT ${datasetId}::int, "seedId", key, question, choices, contract, topic, route,
      operator, round, ${SETTLED_COLUMNS}
    FROM json_populate_recordset(NULL::"Sample", ${JSON.stringify(data)}::json)
    ON CONFLICT DO NOTHING
    RETURNING id, "seedId", key`
  const ids = new Map(created.map((sample) => [slotOf(sample), sample.id]))
  const makers = new Set(firsts.filter((row) => ids.has(slotOf(row))))
  for (const row of makers) row.onChange()

  const older = rows.filter((row) => !ids.has(slotOf(row)))
  const where = {
    seedId: { in: older.map(({ seedId }) => seedId) },
    key: { in: older.map(({ key }) => key) },
  }
  const select = { id: true, seedId: true, key: true } as const
  const known = older.length > 0 ? await tx.sample.findMany({ where, select }) : []
  for (const sample of known) ids.set(slotOf(sample), sample.id)
  return {
    rows: rows.map((row) => ({ ...row, sampleId: ids.get(slotOf(row))!, made: makers.has(row) })),
    knownIds: known.map(({ id }) => id),
  }
}

type Placed = Awaited<ReturnType<typeof ensureSamples>>['rows'][number]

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
  const select = { sampleId: true, key: true } as const
  const created = await tx.rolloutSet.createManyAndReturn({ data, select, skipDuplicates: true })
  const sets = rows.flatMap((row) => row.rollouts.map(({ key }) => ({ ...row, key })))
  const owners = new Map(sets.toReversed().map((set) => [slotIn(set), set]))
  return created.map((set) => owners.get(slotIn(set))!)
}

const slotIn = ({ sampleId, key }: { sampleId: number; key: string | null }) =>
  `${sampleId}/${key}`

async function storeAttempts(tx: Tx, rows: readonly Placed[], knownIds: number[]) {
  const select = { id: true, sampleId: true, key: true, verdict: true, createdAt: true } as const
  const where = { sampleId: { in: knownIds } }
  const stored = knownIds.length > 0 ? await tx.attempt.findMany({ where, select }) : []
  const ids = new Map(stored.map((one) => [slotIn({ ...one, key: attemptKey(one) }), one.id]))
  const attempts = rows.flatMap(({ attempts, sampleId, onChange, made }) =>
    attempts.map((attempt) => ({ ...attempt, sampleId, onChange, made })),
  )
  const fresh = newcomers(attempts, slotIn, ids.keys())
  if (fresh.length === 0) return { ids, fresh }

  const data = fresh.map(({ body, reviews, made, ...attempt }) => attempt)
  await tx.$executeRaw`
    INSERT INTO "Attempt" (id, "sampleId", key, origin, verdict, answer, rationale, confidence,
      reason, checks, "secondLook", digest, simulated, "createdAt")
    SELECT id, "sampleId", key, origin, verdict, answer, rationale, confidence,
      reason, checks, coalesce("secondLook", '{}'), digest, simulated, coalesce("createdAt", now())
    FROM json_populate_recordset(NULL::"Attempt", ${JSON.stringify(data)}::json)`
  for (const attempt of fresh) ids.set(slotIn(attempt), attempt.id)

  // All bodies as one run of bytes: an array of them would travel as hexadecimal text.
  let end = 1
  const parts = fresh.map(({ id, body: { length } }) => ({ id, start: (end += length) - length, length }))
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
          const attemptId = ids.get(slotIn({ sampleId, key }))!
          return reviews.map((review) => ({ ...review, sampleId, attemptId, onChange }))
        })
        .sort((a, b) => a.order - b.order),
    ),
  )
  const added = [...fresh, ...(await storeRollouts(tx, rows))]
  for (const { onChange } of [...added, ...reviews]) onChange()
  return [...added.filter(({ made }) => !made), ...reviews].map(({ sampleId }) => sampleId)
}
