import { z } from 'zod'
import { reviewerSchema } from '../review/review'
import type { Role } from './roles'

/** Whoever is asking. */
export interface Me {
  name: string
  role: Role
  /** False for the local user of an app without accounts. */
  hasAccount: boolean
}

/** Names that read alike are one name. */
export const foldName = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(/\s+/g, ' ')
    .trim()

export const nameSchema = reviewerSchema.refine(
  (name) => foldName(name) !== '' && !/[\p{Cc}\p{Bidi_Control}]/u.test(name),
  'must be visible text on one line',
)

export const PASSWORD_LENGTH = { min: 10, max: 128 }

export const newPasswordSchema = z
  .string()
  .min(PASSWORD_LENGTH.min, `must have at least ${PASSWORD_LENGTH.min} characters`)
  .max(PASSWORD_LENGTH.max, `must have at most ${PASSWORD_LENGTH.max} characters`)

/** A page says in this header whom it was loaded for, since another tab may sign in as another. */
export const EXPECTED_NAME = 'x-verievol-as'

export const SIGNED_OUT = 'You are not signed in.'

/** The token follows a `#`, so that no proxy's log holds it. */
export const joinLink = (origin: string, token: string): string => `${origin}/join#${token}`
