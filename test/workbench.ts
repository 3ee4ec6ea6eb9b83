import { rm } from 'node:fs/promises'
import type { Environment } from '@/server/environment'
import { openWorkbench } from '@/server/workbench'
import { temporaryHome } from './database'

/** A workbench on a real, empty database. Closing it removes its folder. */
export async function temporaryWorkbench(env: Partial<Environment> = {}) {
  const home = await temporaryHome()
  const workbench = await openWorkbench({ home, ...env })
  return {
    ...workbench,
    async close() {
      await workbench.close()
      await rm(home, { recursive: true, force: true })
    },
  }
}
