import { InputError, isInputError } from '@/core/errors'
import type { Db } from '@/server/db/types'
import type { Environment } from '@/server/environment'
import { keyFiles, type KeyStore } from './key-files'
import { sealedKeys } from './sealed-keys'

/** Sealed by the first process, so that one with another secret is told before any key is saved. */
const PROOF = { id: 'proof', baseUrl: '' }

const wrongSecret = (what: string) =>
  new InputError(
    `This database's API keys are sealed with a secret, and VERIEVOL_SECRET is ${what}. Give every process the same one. If it is lost, run “DELETE FROM verievol_private.sealed_keys” and add the endpoints again.`,
  )

/** Files in the data folder or, given a secret, sealed rows. Refuses what would lose sight of a key. */
export async function openKeys({ home, secret }: Environment, db: Db): Promise<KeyStore> {
  const files = keyFiles(home)
  if (!secret) {
    const sealed = await db.$queryRaw<
      unknown[]
    >`SELECT id FROM verievol_private.sealed_keys LIMIT 1`
    if (sealed.length > 0) throw wrongSecret('not set')
    return files
  }

  const sealed = sealedKeys(db, secret)
  await sealed.write(PROOF, '')
  await sealed.read(PROOF).catch((error: unknown) => {
    throw isInputError(error) ? wrongSecret('another') : error
  })
  // Keys that were saved on this machine before it had the secret.
  for (const endpoint of await db.endpoint.findMany({ select: { id: true, baseUrl: true } })) {
    const key = await files.read(endpoint)
    if (!key) continue
    await sealed.write(endpoint, key)
    await files.remove(endpoint.id)
  }
  return sealed
}
