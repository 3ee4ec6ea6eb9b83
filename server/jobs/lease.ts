import { randomUUID } from 'node:crypto'
import { hostname } from 'node:os'
import type { Db } from '@/server/db/types'

// One worker at a time carries a run, which is what makes its concurrency a true limit.

const STALE_MS = 30_000

export const newHolder = (): string => `${hostname()} ${process.pid} ${randomUUID()}`

function hasDied(holder: string): boolean {
  const [host, pid] = holder.split(' ')
  if (host !== hostname()) return false
  try {
    process.kill(Number(pid), 0)
    return false
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH'
  }
}

interface Lease {
  holder: string | null
  heldAt: Date | null
}

export const isHeld = ({ holder, heldAt }: Lease): boolean =>
  holder !== null && heldAt !== null && Date.now() - +heldAt < STALE_MS && !hasDied(holder)

/** False when another worker has the run, or got there first. */
export async function claimRun(
  db: Db,
  run: Lease & { id: number },
  holder: string,
): Promise<boolean> {
  if (run.holder !== holder && isHeld(run)) return false
  const { count } = await db.run.updateMany({
    where: { id: run.id, state: 'running', holder: run.holder, heldAt: run.heldAt },
    data: { holder, heldAt: new Date() },
  })
  return count > 0
}

export async function releaseRun(db: Db, id: number, holder: string): Promise<void> {
  await db.run.updateMany({ where: { id, holder }, data: { holder: null, heldAt: null } })
}
