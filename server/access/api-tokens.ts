import { InputError } from '@/core/errors'
import type { Db } from '@/server/db/types'
import { digestOf, randomToken } from './secret'

/** Tells ours from what a proxy's own sign-in may put in the same header. */
export const TOKEN_PREFIX = 'vev_'
const MOST_TOKENS = 100
/** Noting every use would turn each read into a write. */
const NOTE_USE_MS = 60_000

export const listTokens = (db: Db, userId: string) =>
  db.apiToken.findMany({
    where: { userId },
    select: { id: true, label: true, createdAt: true, usedAt: true },
    orderBy: { createdAt: 'asc' },
  })

/** Gives the token, of which only a digest is stored. */
export async function makeToken(db: Db, userId: string, label: string): Promise<string> {
  if ((await db.apiToken.count({ where: { userId } })) >= MOST_TOKENS) {
    throw new InputError(`You have ${MOST_TOKENS} tokens. Revoke one first.`)
  }
  const token = TOKEN_PREFIX + randomToken()
  await db.apiToken.create({ data: { userId, label, digest: digestOf(token) } })
  return token
}

export async function revokeToken(db: Db, userId: string, id: string): Promise<void> {
  await db.apiToken.deleteMany({ where: { id, userId } })
}

export async function ownerOf(db: Db, token: string) {
  const where = { digest: digestOf(token) }
  const found = await db.apiToken.findUnique({ where, include: { user: true } })
  if (found && Date.now() - (found.usedAt?.getTime() ?? 0) > NOTE_USE_MS) {
    await db.apiToken.updateMany({ where, data: { usedAt: new Date() } })
  }
  return found?.user
}
