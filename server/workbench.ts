import type { Pool } from 'pg'
import { openDatabase } from './db/open'
import type { Db } from './db/types'
import type { Environment } from './environment'
import { openImages } from './images/open'
import type { LastingImageStore } from './images/store'
import type { KeyStore } from './keys/key-files'
import { openKeys } from './keys/open'

/** What every service is given: the settings and the stores. */
export interface Workbench {
  env: Environment
  db: Db
  pool: Pool
  images: LastingImageStore
  keys: KeyStore
}

export async function openWorkbench(
  env: Environment,
): Promise<Workbench & { close(): Promise<void> }> {
  const { db, pool, close } = await openDatabase(env)
  try {
    const images = await openImages(env, pool)
    return { env, db, pool, images, keys: await openKeys(env, db), close }
  } catch (error) {
    await close()
    throw error
  }
}
