import { contractSchema } from '@/core/answers'
import { DIGEST_VERSION, digestOf, readDigest } from '@/core/audit/digest'
import type { Profile } from '@/core/audit/gate'
import type { Db } from '@/server/db/types'
import { unpackTrace } from '../traces'

const PAGE = 200

interface Source {
  id: number
  verdict: string
  answer: string | null
  contract: unknown
  body: Uint8Array | null
}

export const isCurrent = (digest: string | null): digest is string =>
  digest?.startsWith(DIGEST_VERSION) ?? false

/** Reads the traces of attempts that an earlier version stored, and stores their digests. */
export async function catchUp(db: Db, attemptIds: number[]): Promise<Map<number, string>> {
  const made = new Map<number, string>()
  for (let at = 0; at < attemptIds.length; at += PAGE) {
    const ids = attemptIds.slice(at, at + PAGE)
    const sources = await db.$queryRaw<Source[]>`
      SELECT id, verdict, answer, (SELECT contract FROM "Sample" WHERE id = a."sampleId") AS contract,
        (SELECT body FROM "Trace" WHERE "attemptId" = a.id) AS body
      FROM "Attempt" a WHERE id = ANY(${ids}::int[])`
    const rows = sources.flatMap(({ id, body, contract, ...attempt }) => {
      const digest = digestOf(attempt, unpackTrace(body), contractSchema.parse(contract))
      return digest === null ? [] : { id, digest }
    })
    await db.$executeRaw`
      UPDATE "Attempt" a SET digest = made.digest
      FROM json_to_recordset(${JSON.stringify(rows)}::json) AS made (id int, digest text)
      WHERE a.id = made.id AND a.id = ANY(${ids}::int[])`
    for (const { id, digest } of rows) made.set(id, digest)
  }
  return made
}

/** Attempts that have no verdict are left out. */
export async function profilesOf(db: Db, attemptIds: number[]): Promise<Map<number, Profile>> {
  const stored = await db.$queryRaw<{ id: number; digest: string | null }[]>`
    SELECT id, digest FROM "Attempt" WHERE id = ANY(${attemptIds}::int[])`
  const stale = stored.filter(({ digest }) => !isCurrent(digest)).map(({ id }) => id)
  const made = await catchUp(db, stale)
  const profiles = new Map<number, Profile>()
  for (const { id, digest: old } of stored) {
    const digest = made.get(id) ?? old
    if (digest) profiles.set(id, readDigest(digest).profile)
  }
  return profiles
}
