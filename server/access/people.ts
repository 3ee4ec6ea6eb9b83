import { randomUUID } from 'node:crypto'
import { foldName } from '@/core/access/account'
import { roleSchema, type Role } from '@/core/access/roles'
import { InputError } from '@/core/errors'
import type { Db, Tx } from '@/server/db/types'
import { log } from '@/server/log'
import { makeLink } from './links'
import { digestOf } from './secret'

/** The admin who acts, or null for the console. */
type Actor = { id: string; name: string } | null

/** What better-auth takes for an address. Its column is unique, and so no two share a name. */
export const keyOf = (name: string): string => `${digestOf(foldName(name))}@accounts.invalid`

const hasPassword = { accounts: { some: {} } }

export const hasAccounts = async (db: Db): Promise<boolean> => (await db.account.count()) > 0

export const hasAdmin = async (db: Db | Tx, besides = ''): Promise<boolean> =>
  (await db.user.count({ where: { role: 'admin', id: { not: besides }, ...hasPassword } })) > 0

/** One change at a time, or two admins could remove each other. */
export const changePeople = <T>(db: Db, change: (tx: Tx) => Promise<T>): Promise<T> =>
  db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('verievol people'))`
    return change(tx)
  })

const note = (actor: Actor, what: string, facts: object) =>
  log.info({ by: actor?.name ?? null, ...facts }, what)

export async function listPeople(db: Db) {
  const people = await db.user.findMany({
    include: { accounts: { select: { id: true } } },
    orderBy: { createdAt: 'asc' },
  })
  return people.map(({ name, role, accounts }) => ({
    name,
    role: roleSchema.nullable().parse(role),
    status: role === null ? 'removed' : accounts.length ? 'active' : 'invited',
  }))
}

async function findPerson(tx: Tx, name: string) {
  const person = await tx.user.findUnique({ where: { email: keyOf(name) } })
  if (!person) throw new InputError(`Nobody is named “${name}”.`)
  return person
}

export async function addPerson(tx: Tx, name: string, role: Role) {
  const email = keyOf(name)
  const holder = await tx.user.findUnique({ where: { email } })
  if (!holder) return tx.user.create({ data: { id: randomUUID(), name, email, role } })
  const why = holder.role ? '' : ' by someone who was removed, and whose reviews still carry it'
  throw new InputError(`The name “${holder.name}” is taken${why}. Choose another.`)
}

/** Closes every way in that the person had. */
export async function shutOut(tx: Tx, userId: string): Promise<void> {
  const where = { userId }
  await tx.account.deleteMany({ where })
  await tx.session.deleteMany({ where })
  await tx.apiToken.deleteMany({ where })
  await tx.joinLink.deleteMany({ where })
}

/** Gives the token of the link with which they choose a password. */
export async function invite(db: Db, actor: Actor, name: string, role: Role): Promise<string> {
  const token = await changePeople(db, async (tx) =>
    makeLink(tx, (await addPerson(tx, name, role)).id, actor?.id),
  )
  note(actor, 'invited', { person: name, role })
  return token
}

/** For a lost invitation or a forgotten password. Someone who was removed returns as a viewer. */
export async function newLink(db: Db, actor: Actor, name: string): Promise<string> {
  const token = await changePeople(db, async (tx) => {
    const { id, role } = await findPerson(tx, name)
    if (role === null) {
      await shutOut(tx, id)
      await tx.user.update({ where: { id }, data: { role: 'viewer' } })
    }
    return makeLink(tx, id, actor?.id)
  })
  note(actor, 'link made', { person: name })
  return token
}

async function leaveAdmins(tx: Tx, { id, name, role }: Awaited<ReturnType<typeof findPerson>>) {
  if (role !== 'admin') return
  if (!(await hasAdmin(tx, id))) {
    throw new InputError(`${name} is the last admin. Make someone else an admin first.`)
  }
  // Or a link kept in a drawer would be a way back.
  await tx.joinLink.deleteMany({ where: { madeBy: id } })
}

export async function setRole(db: Db, actor: Actor, name: string, role: Role): Promise<void> {
  const from = await changePeople(db, async (tx) => {
    const person = await findPerson(tx, name)
    if (person.role === null) throw new InputError(`${person.name} was removed.`)
    if (role !== 'admin') await leaveAdmins(tx, person)
    await tx.user.update({ where: { id: person.id }, data: { role } })
    return person.role
  })
  note(actor, 'role changed', { person: name, from, role })
}

/** Their reviews stay, and so does their name, unless they never joined. */
export async function removePerson(db: Db, actor: Actor, name: string): Promise<void> {
  await changePeople(db, async (tx) => {
    const person = await findPerson(tx, name)
    const where = { id: person.id }
    await leaveAdmins(tx, person)
    await shutOut(tx, person.id)
    await (person.joinedAt
      ? tx.user.update({ where, data: { role: null } })
      : tx.user.delete({ where }))
  })
  note(actor, 'removed', { person: name })
}
