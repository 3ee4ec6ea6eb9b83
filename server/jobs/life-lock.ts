// A kernel lock dies with its process, so workers on one machine need not wait to learn of a death.
// A host name and a pid would not do: two containers can have the same.
import { existsSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { tryLock } from '@/server/db/embedded/lock'

const ours = new Set<string>()

const fileOf = (shareId: string) => path.join(tmpdir(), `verievol-${path.basename(shareId)}.lock`)

// Without a file, the database's clock decides.
const lock = (shareId: string) => tryLock(fileOf(shareId)).catch(() => undefined)

export const dropLifeLock = (shareId: string): Promise<void> =>
  rm(fileOf(shareId), { force: true }).catch(() => {})

/** Gives the function that lets it go. */
export async function holdLifeLock(shareId: string): Promise<() => void> {
  ours.add(shareId)
  const unlock = await lock(shareId)
  return () => (ours.delete(shareId), unlock?.())
}

export const isOurs = (shareId: string): boolean => ours.has(shareId)

/** False also for a worker on another machine. */
export async function hasDiedHere(shareId: string): Promise<boolean> {
  const unlock = existsSync(fileOf(shareId)) && (await lock(shareId))
  if (unlock) unlock()
  return Boolean(unlock)
}
