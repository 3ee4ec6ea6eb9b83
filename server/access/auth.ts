import { prismaAdapter } from 'better-auth/adapters/prisma'
import { betterAuth } from 'better-auth/minimal'
import { PASSWORD_LENGTH } from '@/core/access/account'
import type { Db } from '@/server/db/types'

export interface CookieSettings {
  prefix: string
  secure: boolean
}

/** Passwords, sessions and their cookies. Only our own code calls it: none of its routes is served. */
export const createAuth = (db: Db, secret: string, { prefix, secure }: CookieSettings) =>
  betterAuth({
    database: prismaAdapter(db, { provider: 'postgresql' }),
    // As a list, or a variable that is set for another program would take its place.
    secrets: [{ version: 1, value: secret }],
    baseURL: 'http://localhost',
    telemetry: { enabled: false },
    logger: { disabled: true },
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: PASSWORD_LENGTH.min,
      maxPasswordLength: PASSWORD_LENGTH.max,
    },
    user: { additionalFields: { role: { type: 'string', required: false, input: false } } },
    advanced: {
      cookiePrefix: prefix,
      useSecureCookies: secure,
      ipAddress: { disableIpTracking: true },
      // We leave out the columns for mail and for signing in through other sites.
      database: { validateSchema: false },
    },
  })
