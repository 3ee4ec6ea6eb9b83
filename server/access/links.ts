import { roleSchema } from '@/core/access/roles'
import { InputError } from '@/core/errors'
import type { Db, Tx } from '@/server/db/types'
import { randomToken, sign, signingSecret } from './secret'

const LIFE_MS = 7 * 24 * 3600_000

const digestIn = async (db: Db | Tx, token: string) =>
  sign(await signingSecret(db), `link ${token}`)

/** Gives the token, which is stored nowhere. It replaces the person's earlier link. */
export async function makeLink(
  db: Db | Tx,
  userId: string | null,
  madeBy: string | null = null,
): Promise<string> {
  const token = randomToken()
  const lapsed = { expiresAt: { lte: new Date() } }
  await db.joinLink.deleteMany({ where: userId ? { OR: [{ userId }, lapsed] } : lapsed })
  const expiresAt = new Date(Date.now() + LIFE_MS)
  await db.joinLink.create({
    data: { digest: await digestIn(db, token), userId, madeBy, expiresAt },
  })
  return token
}

export async function liveLink(db: Db | Tx, token: string) {
  const link = await db.joinLink.findUnique({
    where: { digest: await digestIn(db, token), expiresAt: { gt: new Date() } },
    include: { user: true },
  })
  if (link) return link
  throw new InputError('This link was used, replaced or has expired. Ask an admin for a new one.')
}

/** The first admin has no name yet. */
export async function describeLink(db: Db, token: string) {
  const { user } = await liveLink(db, token)
  return { name: user?.name ?? null, role: roleSchema.parse(user?.role ?? 'admin') }
}
