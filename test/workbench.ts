import { rm } from 'node:fs/promises'
import type { Environment } from '@/server/environment'
import { openWorkbench } from '@/server/workbench'
import { temporaryHome, temporaryServerDatabase } from './database'

/** A workbench on a real, empty database. Closing it removes the database and the folder. */
export async function temporaryWorkbench(env: Partial<Environment> = {}) {
  const home = await temporaryHome()
  const onServer = 'databaseUrl' in env ? undefined : await temporaryServerDatabase()
  const workbench = await openWorkbench({ home, databaseUrl: onServer?.url, ...env })
  return {
    ...workbench,
    async close() {
      await workbench.close()
      await onServer?.drop()
      await rm(home, { recursive: true, force: true })
    },
  }
}
