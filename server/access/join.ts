import { randomUUID } from 'node:crypto'
import { hashPassword } from 'better-auth/crypto'
import { nameSchema } from '@/core/access/account'
import { InputError } from '@/core/errors'
import type { Db, Tx } from '@/server/db/types'
import { log } from '@/server/log'
import { liveLink, makeLink } from './links'
import { addPerson, changePeople, hasAdmin, shutOut } from './people'

/** A token for the console to print, for as long as nobody can let others in. */
export const firstAdminToken = async (db: Db): Promise<string | undefined> =>
  (await hasAdmin(db)) ? undefined : makeLink(db, null)

function addFirstAdmin(tx: Tx, typed = '') {
  const name = nameSchema.safeParse(typed).data
  if (!name) throw new InputError('Give a name of at most 60 characters, on one line.')
  return addPerson(tx, name, 'admin')
}

/** Uses a link up to set a password, and gives the person's name. */
export async function join(
  db: Db,
  { token, password, name }: { token: string; password: string; name?: string },
): Promise<string> {
  // First, so that nobody without a link can keep the server hashing.
  await liveLink(db, token)
  const hash = await hashPassword(password)
  const person = await changePeople(db, async (tx) => {
    const person = (await liveLink(tx, token)).user ?? (await addFirstAdmin(tx, name))
    const { id: userId, joinedAt } = person
    await shutOut(tx, userId)
    await tx.account.create({
      data: {
        id: randomUUID(),
        userId,
        accountId: userId,
        providerId: 'credential',
        password: hash,
      },
    })
    await tx.user.update({ where: { id: userId }, data: { joinedAt: joinedAt ?? new Date() } })
    // Each start without an admin printed a link of its own.
    if (await hasAdmin(tx)) await tx.joinLink.deleteMany({ where: { userId: null } })
    return person
  })
  log.info({ person: person.name, role: person.role }, 'password set by link')
  return person.name
}
