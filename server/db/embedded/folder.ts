import { readFileSync, rmSync } from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { tryLock, type Unlock } from './lock'

export const engineFiles = (home: string) => ({
  data: path.join(home, 'database'),
  lock: path.join(home, 'database.lock'),
  address: path.join(home, 'database.address'),
  log: path.join(home, 'database.log'),
  copies: path.join(home, 'backups'),
})

/**
 * A connection opens with one of two passwords: a lease's, which keeps the engine running, or a
 * session's, which goes on to speak PostgreSQL. The engine answers with a third, which tells it
 * from a stranger who took over its port.
 */
const addressSchema = z.object({
  pid: z.number(),
  port: z.number(),
  passwords: z.object({ lease: z.string(), session: z.string(), engine: z.string() }),
})
export type Address = z.infer<typeof addressSchema>

/** Undefined while no engine listens. */
export function readAddress(home: string): Address | undefined {
  try {
    return addressSchema.parse(JSON.parse(readFileSync(engineFiles(home).address, 'utf8')))
  } catch {
    return undefined
  }
}

/** Gives the function that unlocks the folder, or undefined if another process holds it. */
export async function lockFolder(home: string): Promise<Unlock | undefined> {
  const files = engineFiles(home)
  const unlock = await tryLock(files.lock)
  // Left by a killed engine or, in a copied folder, by the engine of the original.
  if (unlock) rmSync(files.address, { force: true })
  return unlock
}

export async function isLocked(home: string): Promise<boolean> {
  const unlock = await lockFolder(home)
  unlock?.()
  return !unlock
}
