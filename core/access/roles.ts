import { z } from 'zod'

/** Each role may do all that the ones before it may. */
export const roles = ['viewer', 'reviewer', 'admin'] as const
export const roleSchema = z.enum(roles)
export type Role = z.infer<typeof roleSchema>

export const allows = (held: Role, needed: Role): boolean =>
  roles.indexOf(held) >= roles.indexOf(needed)

export const withArticle = (role: Role): string => `${role === 'admin' ? 'an' : 'a'} ${role}`

export const notAllowed = (held: Role, needed: Role): string =>
  `Only ${needed === 'admin' ? 'an admin' : 'a reviewer or an admin'} can do this, and you are ${withArticle(held)}.`
