import { isAPIError } from 'better-auth/api'
import { parseCookies } from 'better-auth/cookies'
import { roleSchema, type Role } from '@/core/access/roles'
import { InputError, isInputError } from '@/core/errors'
import type { Db } from '@/server/db/types'
import { log } from '@/server/log'
import { ownerOf, TOKEN_PREFIX } from './api-tokens'
import { createAuth } from './auth'
import { join } from './join'
import { keyOf } from './people'
import { digestOf, sign, signingSecret } from './secret'
import { withinLimits } from './tries'

const TRIES_FOR_A_NAME = 10
const TRIES_FROM_AN_ADDRESS = 100
const YEAR_S = 365 * 24 * 3600

export interface Person {
  id: string
  name: string
  role: Role
  via: 'session' | 'token'
}

/** One request, and the way to its browser's cookies. */
export interface Visit {
  headers: Headers
  /** The socket's. A header could say anything. */
  address?: string
  setCookies?(cookies: string[]): void
}

const asWrong = (message: string) => (error: unknown) => {
  throw isAPIError(error) && error.statusCode < 500 ? new InputError(message) : error
}

export type Sessions = Awaited<ReturnType<typeof openSessions>>

export async function openSessions(db: Db, { secure }: { secure: boolean }) {
  const secret = await signingSecret(db)
  // Browsers share cookies among all the ports of a host.
  const prefix = `verievol-${sign(secret, 'cookies').slice(0, 8)}`
  const { api } = createAuth(db, secret, { prefix, secure })
  const markCookie = `${prefix}.known`

  const calling = ({ headers }: Visit) => ({ headers, returnHeaders: true as const })
  const passOn = (visit: Visit, { headers }: { headers: Headers }) =>
    visit.setCookies?.(headers.getSetCookie())

  /** What a browser keeps as proof that it once gave this person's present password. */
  async function markOf(name: string) {
    const account = await db.account.findFirst({ where: { user: { email: keyOf(name) } } })
    return account && sign(secret, `known ${account.password}`)
  }
  async function leaveMark(visit: Visit, name: string) {
    const rules = `Max-Age=${YEAR_S}; Path=/; HttpOnly; SameSite=Strict${secure ? '; Secure' : ''}`
    visit.setCookies?.([`${markCookie}=${await markOf(name)}; ${rules}`])
  }

  async function start(visit: Visit, name: string, password: string) {
    const started = await api
      .signInEmail({ body: { email: keyOf(name), password }, ...calling(visit) })
      .catch(asWrong('The name or the password is wrong.'))
    passOn(visit, started)
    await leaveMark(visit, name)
    await db.session.deleteMany({ where: { expiresAt: { lte: new Date() } } })
    const person = started.response.user.name
    log.info({ person, address: visit.address }, 'signed in')
    return { name: person }
  }

  /** Known browsers are counted apart, so that strangers cannot lock a person out by guessing. */
  const ownLimit = (mark: string | null) => ({
    key: `known ${digestOf(String(mark))}`,
    most: TRIES_FOR_A_NAME,
  })

  async function userOf(visit: Visit) {
    const [, token] = /^Bearer +(\S+)$/i.exec(visit.headers.get('authorization') ?? '') ?? []
    if (token?.startsWith(TOKEN_PREFIX)) return ['token', await ownerOf(db, token)] as const
    const found = await api.getSession(calling(visit))
    // Only a renewal: clearing a dead cookie could wipe out a sign-in that overtook this request.
    if (found.response) passOn(visit, found)
    return ['session', found.response?.user] as const
  }

  return {
    /** Read anew for each request, so that a removal or a new role holds at once. */
    async personOf(visit: Visit): Promise<Person | null> {
      const [via, user] = await userOf(visit)
      if (!user?.role) return null
      return { id: user.id, name: user.name, role: roleSchema.parse(user.role), via }
    },

    async signIn(visit: Visit, { name, password }: { name: string; password: string }) {
      const { headers, address } = visit
      const mark = await markOf(name)
      const shown = parseCookies(headers.get('cookie') ?? '').get(markCookie) ?? ''
      const limits =
        mark && digestOf(mark) === digestOf(shown)
          ? [ownLimit(mark)]
          : [
              { key: `address ${address}`, most: TRIES_FROM_AN_ADDRESS },
              { key: `name ${sign(secret, keyOf(name))}`, most: TRIES_FOR_A_NAME },
            ]
      return withinLimits(db, limits, () => start(visit, name, password)).catch((error) => {
        // An unknown name may be a password in the wrong box.
        const person = mark && name
        if (isInputError(error))
          log.warn({ person, address, why: error.message }, 'sign-in refused')
        throw error
      })
    },

    join: async (visit: Visit, request: Parameters<typeof join>[1]) =>
      start(visit, await join(db, request), request.password),

    signOut: async (visit: Visit) => passOn(visit, await api.signOut(calling(visit))),

    /** Signs the person out everywhere else. */
    async changePassword(
      visit: Visit,
      name: string,
      passwords: { currentPassword: string; newPassword: string },
    ) {
      const body = { ...passwords, revokeOtherSessions: true }
      const changed = await withinLimits(db, [ownLimit(await markOf(name))], () =>
        api
          .changePassword({ body, ...calling(visit) })
          .catch(asWrong('The current password is wrong.')),
      )
      passOn(visit, changed)
      await leaveMark(visit, name)
      log.info({ person: name }, 'password changed')
    },
  }
}
