import { createHash, createHmac, randomBytes } from 'node:crypto'
import type { Db, Tx } from '@/server/db/types'

export const randomToken = (): string => randomBytes(32).toString('base64url')

export const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex')

export const sign = (secret: string, text: string): string =>
  createHmac('sha256', secret).update(text).digest('hex')

/** One for each database, made on first use. Backups leave it out, and so open no session or link. */
export async function signingSecret(db: Db | Tx): Promise<string> {
  const [{ value }] = await db.$queryRaw<[{ value: string }]>`
    INSERT INTO verievol_private.secret AS kept VALUES ('signing', ${randomToken()})
    ON CONFLICT (name) DO UPDATE SET value = kept.value RETURNING value`
  return value
}
