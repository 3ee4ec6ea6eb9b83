import { contractSchema } from '@/core/answers'
import { profileOf, profileSchema, type Profile } from '@/core/audit/gate'
import { patternOf } from '@/core/audit/signs'
import type { Db } from '@/server/db/types'
import { SEED_QUESTION } from '../settle'
import { unpackTrace } from '../traces'

/** Raise it with any change to the gate or to what a digest holds: traces are then read again. */
const VERSION = 1
const PAGE = 200

export const parseProfile = (text: string): Profile => profileSchema.parse(JSON.parse(text))

interface Source {
  attemptId: number
  answer: string | null
  contract: unknown
  supplied: string | null
  body: Uint8Array | null
}

async function digest(db: Db, attemptIds: number[]): Promise<void> {
  for (let at = 0; at < attemptIds.length; at += PAGE) {
    const sources = await db.$queryRaw<Source[]>`
      SELECT a.id AS "attemptId", a.answer, s.contract,
        (SELECT answer FROM "Seed" WHERE id = s."seedId" AND s.key = ${SEED_QUESTION}) AS supplied,
        (SELECT body FROM "Trace" WHERE "attemptId" = a.id) AS body
      FROM "Attempt" a
      CROSS JOIN LATERAL (SELECT * FROM "Sample" WHERE id = a."sampleId" OFFSET 0) s
      WHERE a.id = ANY(${attemptIds.slice(at, at + PAGE)}::int[])`
    const rows = sources.map(({ attemptId, answer, supplied, body, ...source }) => {
      const [events, contract] = [unpackTrace(body), contractSchema.parse(source.contract)]
      const profile = JSON.stringify(profileOf(events, contract, answer))
      return {
        attemptId,
        version: VERSION,
        profile,
        pattern: patternOf(events, contract, supplied),
      }
    })
    await db.$executeRaw`
      INSERT INTO "AttemptDigest"
      SELECT * FROM json_populate_recordset(NULL::"AttemptDigest", ${JSON.stringify(rows)}::json)
      ON CONFLICT ("attemptId") DO UPDATE
      SET version = excluded.version, profile = excluded.profile, pattern = excluded.pattern`
  }
}

/** Digests the dataset's current attempts that have a verdict. Each trace is read once, ever. */
export async function digestDataset(db: Db, datasetId: number): Promise<void> {
  const [{ ids }] = await db.$queryRaw<[{ ids: number[] }]>`
    SELECT to_json(ARRAY(SELECT "currentAttemptId" FROM "Sample"
      WHERE "datasetId" = ${datasetId} AND verdict IN ('accepted', 'rejected')
        AND (SELECT version FROM "AttemptDigest" WHERE "attemptId" = "currentAttemptId")
          IS DISTINCT FROM ${VERSION})) AS ids`
  await digest(db, ids)
}

/** Only for attempts that have a verdict, since the others' traces still change. */
export async function profilesOf(db: Db, attemptIds: number[]): Promise<Map<number, Profile>> {
  const stored = async () => {
    const where = { attemptId: { in: attemptIds }, version: VERSION }
    const rows = await db.attemptDigest.findMany({ where })
    return new Map(rows.map(({ attemptId, profile }) => [attemptId, parseProfile(profile)]))
  }
  const known = await stored()
  const missing = attemptIds.filter((id) => !known.has(id))
  if (missing.length === 0) return known
  await digest(db, missing)
  return stored()
}
