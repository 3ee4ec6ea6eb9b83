import type { Tx } from '@/server/db/types'
import { attemptKey } from '@/server/formats/identity'
import { joined, type PackedSample } from './prepare'
import { storeReviews } from './reviews'
import { lockSamples } from '../settle'
import { SETTLED_COLUMNS } from '../settled'

interface Incoming {
  sample: PackedSample
  seedId: number
  /** Called when this row turns out to add something. */
  onChange(): void
}

interface Placed extends Incoming {
  sampleId: number
  /** Set aside for its attempts. */
  attemptIds: number[]
  /** Whether this is the row that made the sample. */
  made: boolean
}

const slot = (owner: number, key: string) => `${owner}/${key}`
const sampleSlot = ({ seedId, sample }: Incoming) => slot(seedId, sample.key)

// Rows travel as one JSON text, which costs a small part of what a parameter for each value does.
// Where a row's text has a field twice, the later one counts.

/** A new sample is written once, already settled, so its current attempt needs an id beforehand. */
async function placeSamples(tx: Tx, datasetId: number, incoming: readonly Incoming[]) {
  const count = incoming.reduce((sum, { sample }) => sum + sample.attempts.length, 0)
  const [{ free }] = await tx.$queryRaw<[{ free: number[] }]>`
    SELECT ARRAY(SELECT nextval('"Attempt_id_seq"')::int FROM generate_series(1, ${count}::int)) AS free`
  const rows = incoming.map(({ sample, seedId, onChange }): Placed => {
    const attemptIds = free.splice(0, sample.attempts.length)
    return { sample, seedId, onChange, attemptIds, sampleId: 0, made: false }
  })

  const firsts = new Map<string, Placed>()
  for (const row of rows) if (!firsts.has(sampleSlot(row))) firsts.set(sampleSlot(row), row)
  const data = [...firsts.values()].map(({ sample, seedId, attemptIds }) =>
    joined(sample.columns, {
      seedId,
      key: sample.key,
      currentAttemptId: attemptIds[sample.current] ?? null,
    }),
  )
  const created = await tx.$queryRaw<{ id: number; seedId: number; key: string }[]>`
    INSERT INTO "Sample" ("datasetId", "seedId", key, question, choices, contract, topic, route,
      operator, round, ${SETTLED_COLUMNS})
    SELECT ${datasetId}::int, "seedId", key, question, choices, contract, topic, route,
      operator, round, ${SETTLED_COLUMNS}
    FROM json_populate_recordset(NULL::"Sample", ${`[${data}]`}::json)
    ON CONFLICT DO NOTHING
    RETURNING id, "seedId", key`
  for (const { seedId, key } of created) {
    const maker = firsts.get(slot(seedId, key))!
    maker.made = true
    maker.onChange()
  }

  const older = [...firsts.values()].filter(({ made }) => !made)
  const where = {
    seedId: { in: older.map(({ seedId }) => seedId) },
    key: { in: older.map(({ sample }) => sample.key) },
  }
  const select = { id: true, seedId: true, key: true } as const
  const known = older.length > 0 ? await tx.sample.findMany({ where, select }) : []
  const ids = new Map([...created, ...known].map(({ id, seedId, key }) => [slot(seedId, key), id]))
  for (const row of rows) row.sampleId = ids.get(sampleSlot(row))!
  return { rows, knownIds: known.map(({ id }) => id) }
}

/** A parent is of an earlier round, so no file can make a loop. */
async function linkParents(tx: Tx, rows: readonly Placed[]): Promise<void> {
  const links = rows.flatMap(({ sampleId: id, sample: { parentKey: key } }) =>
    key === null ? [] : { id, key },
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

/** Gives the rows that added a set. */
async function storeRollouts(tx: Tx, rows: readonly Placed[]): Promise<Placed[]> {
  const sets = rows.flatMap((row) => row.sample.rollouts.map((set) => ({ row, set })))
  if (sets.length === 0) return []
  const created = await tx.rolloutSet.createManyAndReturn({
    data: sets.map(({ row, set }) => ({ ...set, sampleId: row.sampleId })),
    select: { sampleId: true, key: true },
    skipDuplicates: true,
  })
  const fresh = new Set(created.map(({ sampleId, key }) => slot(sampleId, key)))
  return sets.flatMap(({ row, set }) => (fresh.delete(slot(row.sampleId, set.key)) ? row : []))
}

/** Gives the ids of all these samples' attempts, and the rows that added one. */
async function storeAttempts(tx: Tx, rows: readonly Placed[], knownIds: number[]) {
  const select = { id: true, sampleId: true, key: true, verdict: true, createdAt: true } as const
  const where = { sampleId: { in: knownIds } }
  const stored = knownIds.length > 0 ? await tx.attempt.findMany({ where, select }) : []
  const ids = new Map(stored.map((one) => [slot(one.sampleId, attemptKey(one)), one.id]))
  const fresh = rows.flatMap((row) =>
    row.sample.attempts.flatMap(({ key, columns, body }, place) => {
      const { sampleId } = row
      if (ids.has(slot(sampleId, key))) return []
      const id = row.attemptIds[place]!
      ids.set(slot(sampleId, key), id)
      return { row, id, body, columns: joined(columns, { id, sampleId }) }
    }),
  )
  if (fresh.length === 0) return { ids, added: [] }

  await tx.$executeRaw`
    INSERT INTO "Attempt" (id, "sampleId", key, origin, verdict, answer, rationale, confidence,
      reason, checks, "secondLook", digest, simulated, "createdAt")
    SELECT id, "sampleId", key, origin, verdict, answer, rationale, confidence,
      reason, checks, "secondLook", digest, simulated, coalesce("createdAt", now())
    FROM json_populate_recordset(NULL::"Attempt", ${`[${fresh.map(({ columns }) => columns)}]`}::json)`

  // All bodies as one run of bytes: an array of them would travel as hexadecimal text.
  let end = 1
  const parts = fresh.map(({ id, body: { length } }) => ({
    id,
    start: (end += length) - length,
    length,
  }))
  await tx.$executeRaw`
    INSERT INTO "Trace" ("attemptId", body)
    SELECT id, substring(${Buffer.concat(fresh.map(({ body }) => body))}::bytea FROM start FOR length)
    FROM json_to_recordset(${JSON.stringify(parts)}::json) AS part (id int, start int, length int)`
  return { ids, added: fresh.map(({ row }) => row) }
}

/** Adds the samples and the parts of their history that are new. Gives those that need settling. */
export async function storeSamples(
  tx: Tx,
  datasetId: number,
  incoming: readonly Incoming[],
): Promise<number[]> {
  if (incoming.length === 0) return []
  const { rows, knownIds } = await placeSamples(tx, datasetId, incoming)
  if (knownIds.length > 0) await lockSamples(tx, knownIds)
  await linkParents(tx, rows)
  const attempts = await storeAttempts(tx, rows, knownIds)
  const reviews = await storeReviews(
    tx,
    rows.map(({ sample, sampleId, onChange }) =>
      sample.attempts
        .flatMap(({ key, reviews }) => {
          const attemptId = attempts.ids.get(slot(sampleId, key))!
          return reviews.map((review) => ({ ...review, sampleId, attemptId, onChange }))
        })
        .sort((a, b) => a.order - b.order),
    ),
  )
  const added = [...attempts.added, ...(await storeRollouts(tx, rows))]
  for (const { onChange } of [...added, ...reviews]) onChange()
  return [...added.filter(({ made }) => !made), ...reviews].map(({ sampleId }) => sampleId)
}
