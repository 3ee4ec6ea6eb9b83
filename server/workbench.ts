import path from 'node:path'
import type { Pool } from 'pg'
import { openDatabase } from './db/open'
import type { Db } from './db/types'
import type { Environment } from './environment'
import { folderImageStore, type ImageStore } from './images/store'

/** What every service is given: the settings and the two stores. */
export interface Workbench {
  env: Environment
  db: Db
  pool: Pool
  images: ImageStore
}

export const imagesFolder = ({ home }: Environment): string => path.join(home, 'images')

export async function openWorkbench(
  env: Environment,
): Promise<Workbench & { close(): Promise<void> }> {
  const { db, pool, close } = await openDatabase(env)
  return { env, db, pool, images: folderImageStore(imagesFolder(env)), close }
}
