import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto'
import { InputError } from '@/core/errors'
import type { Db } from '@/server/db/types'
import type { KeyOwner, KeyStore } from './key-files'

const CIPHER = 'aes-256-gcm'
const NONCE_BYTES = 12
const TAG_BYTES = 16

/** Sealed in with the key, so that it does not open for an address that was changed. */
const boundTo = ({ id, baseUrl }: KeyOwner) => Buffer.from(JSON.stringify([id, baseUrl]))

/** Keys in the database, for every machine that has the secret. The first key of an id stands. */
export function sealedKeys(db: Db, secret: string): KeyStore {
  const cipherKey = Buffer.from(hkdfSync('sha256', secret, '', 'verievol saved keys', 32))

  function seal(owner: KeyOwner, key: string): Buffer {
    const nonce = randomBytes(NONCE_BYTES)
    const cipher = createCipheriv(CIPHER, cipherKey, nonce).setAAD(boundTo(owner))
    return Buffer.concat([nonce, cipher.update(key), cipher.final(), cipher.getAuthTag()])
  }

  function unseal(owner: KeyOwner, sealed: Buffer): string {
    try {
      const cipher = createDecipheriv(CIPHER, cipherKey, sealed.subarray(0, NONCE_BYTES))
      cipher.setAAD(boundTo(owner)).setAuthTag(sealed.subarray(-TAG_BYTES))
      const text = cipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES))
      return Buffer.concat([text, cipher.final()]).toString()
    } catch {
      throw new InputError(
        `The key for ${owner.baseUrl} was saved for another address or under another VERIEVOL_SECRET. Remove the endpoint and add it again.`,
      )
    }
  }

  async function sealedAs(id: string): Promise<Buffer | undefined> {
    const [row] = await db.$queryRaw<{ sealed: Uint8Array }[]>`
      SELECT sealed FROM verievol_private.sealed_keys WHERE id = ${id}`
    return row && Buffer.from(row.sealed)
  }

  return {
    has: async (id) => Boolean(await sealedAs(id)),
    async read(owner) {
      const sealed = await sealedAs(owner.id)
      return sealed && unseal(owner, sealed)
    },
    async write(owner, key) {
      await db.$executeRaw`INSERT INTO verievol_private.sealed_keys
        VALUES (${owner.id}, ${seal(owner, key)}) ON CONFLICT DO NOTHING`
    },
    async remove(id) {
      await db.$executeRaw`DELETE FROM verievol_private.sealed_keys WHERE id = ${id}`
    },
  }
}
