import type { Tx } from '@/server/db/types'
import { attemptKey } from '@/server/formats/identity'
import type { AttemptRecord, SampleRecord } from '@/server/formats/records'
import { storeReviews } from './import-reviews'
import { evolvedKey } from './sample-key'
import { lockSamples, SEED_QUESTION } from './settle'

export interface PackedSample extends Omit<SampleRecord, 'attempts'> {
  attempts: (Omit<AttemptRecord, 'events'> & { body: Uint8Array<ArrayBuffer> })[]
}

interface Incoming extends PackedSample {
  seedId: number
  /** Called when this row turns out to add something. */
  onChange(): void
}

const keyOf = ({ evolved, question, choices }: Incoming) =>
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

async function ensureSamples(tx: Tx, datasetId: number, rows: readonly Incoming[]) {
  const select = { id: true, seedId: true, key: true } as const
  const where = {
    seedId: { in: rows.map(({ seedId }) => seedId) },
    key: { in: [...new Set(rows.map(keyOf))] },
  }
  const slot = ({ seedId, key }: { seedId: number; key: string }) => `${seedId}/${key}`
  const slotOf = (row: Incoming) => slot({ seedId: row.seedId, key: keyOf(row) })

  const fresh = newcomers(rows, slotOf, (await tx.sample.findMany({ where, select })).map(slot))
  await tx.sample.createMany({
    data: fresh.map((row) => {
      const { evolved, attempts, onChange, ...sample } = row
      return { ...sample, datasetId, key: keyOf(row) }
    }),
    // A run may have just evolved the same question.
    skipDuplicates: true,
  })
  for (const row of fresh) row.onChange()
  const ids = new Map((await tx.sample.findMany({ where, select })).map((s) => [slot(s), s.id]))
  return rows.map((row) => ({ ...row, sampleId: ids.get(slotOf(row))! }))
}

/** Adds the samples, attempts and reviews that are new. Gives the samples that need settling. */
export async function storeSamples(
  tx: Tx,
  datasetId: number,
  incoming: readonly Incoming[],
): Promise<number[]> {
  if (incoming.length === 0) return []
  const rows = await ensureSamples(tx, datasetId, incoming)
  const sampleIds = rows.map(({ sampleId }) => sampleId)
  await lockSamples(tx, sampleIds)

  const slotOf = ({ sampleId, key }: { sampleId: number; key: string | null }) =>
    `${sampleId}/${key}`
  const stored = await tx.attempt.findMany({
    where: { sampleId: { in: sampleIds } },
    select: { id: true, sampleId: true, key: true, verdict: true, createdAt: true },
  })
  const ids = new Map(stored.map((one) => [slotOf({ ...one, key: attemptKey(one) }), one.id]))
  const attempts = rows.flatMap(({ attempts, sampleId, onChange }) =>
    attempts.map((attempt) => ({ ...attempt, sampleId, onChange })),
  )
  const fresh = newcomers(attempts, slotOf, ids.keys())
  const created = await tx.attempt.createManyAndReturn({
    data: fresh.map(({ body, reviews, onChange, ...attempt }) => attempt),
    select: { id: true, sampleId: true, key: true },
  })
  for (const attempt of created) ids.set(slotOf(attempt), attempt.id)
  await tx.trace.createMany({
    data: fresh.map((attempt) => ({ attemptId: ids.get(slotOf(attempt))!, body: attempt.body })),
  })

  const reviews = await storeReviews(
    tx,
    rows.map(({ attempts, sampleId, onChange }) =>
      attempts
        .flatMap(({ key, reviews }) => {
          const attemptId = ids.get(slotOf({ sampleId, key }))!
          return reviews.map((review) => ({ ...review, sampleId, attemptId, onChange }))
        })
        .sort((a, b) => a.order - b.order),
    ),
  )
  const added = [...fresh, ...reviews]
  for (const { onChange } of added) onChange()
  return added.map(({ sampleId }) => sampleId)
}
