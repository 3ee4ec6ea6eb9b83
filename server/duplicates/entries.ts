import { createHash } from 'node:crypto'
import { shinglesOf, similarity } from '@/core/evolve/similarity'
import { fingerprint } from '@/core/fingerprint'
import type { Tx } from '@/server/db/types'

/** Raise it with any change to `shinglesOf` or to signatures: prompts are then indexed again. */
export const ENTRY_VERSION = 1

export interface Prompt {
  datasetId: number
  /** Asset hashes. */
  images: readonly string[]
  question: string
}

/** A prompt as the index holds it. */
export interface Entry {
  figure: bigint
  question: string
  /** The longest first, since they tend to be the rarest. */
  shingles: number[]
}

/** The order of the images counts, since a question may speak of the first or the second. */
export const entryOf = (datasetId: number, originals: string[], question: string): Entry => ({
  figure: createHash('sha256').update([datasetId, originals].join()).digest().readBigInt64BE(),
  question,
  shingles: [...shinglesOf(question)].sort((a, b) => b.length - a.length).map(fingerprint),
})

export async function findTwin(
  db: Tx,
  { figure, question, shingles }: Entry,
  threshold: number,
): Promise<string | null> {
  // A twin lacks at most 1 - threshold of our shingles, so it has one of any that many and one.
  const probes = shingles.slice(0, Math.ceil((1 - threshold) * shingles.length) + 1)
  const closest = await db.$queryRaw<{ question: string }[]>`
    SELECT question FROM (
      SELECT "sampleId", shared::float8 / (cardinality(shingles) + ${shingles.length} - shared) AS score
      FROM "IndexedPrompt", LATERAL (
        SELECT count(*) AS shared FROM unnest(shingles) one WHERE one = ANY(${shingles}::int[])
      ) overlap
      WHERE figure = ${figure} AND (shingles && ${probes}::int[] OR ${threshold <= 0})
      ORDER BY score DESC, "sampleId" LIMIT 3
    ) best JOIN "Sample" ON id = "sampleId" ORDER BY score DESC, id`
  // Hashes can collide, so the words decide.
  return closest.find((one) => similarity(question, one.question) >= threshold)?.question ?? null
}

export async function addEntries(
  db: Tx,
  entries: readonly (Entry & { sampleId: number })[],
): Promise<void> {
  const rows = entries.map(({ sampleId, figure, shingles }) => ({
    sampleId,
    version: ENTRY_VERSION,
    figure: String(figure),
    shingles,
  }))
  await db.$executeRaw`
    INSERT INTO "IndexedPrompt"
    SELECT * FROM json_populate_recordset(NULL::"IndexedPrompt", ${JSON.stringify(rows)}::json)
    ON CONFLICT ("sampleId") DO UPDATE
    SET version = excluded.version, figure = excluded.figure, shingles = excluded.shingles`
}
