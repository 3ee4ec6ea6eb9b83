import { Prisma } from '@/server/db/generated/client'
import { takesWrites } from '@/server/db/outage'
import type { Db } from '@/server/db/types'
import { dropLifeLock, hasDiedHere, isOurs } from './life-lock'
import { endShare, silentSince } from './share'
import type { WorkerLog } from './worker-log'

/**
 * An outage silences every worker, and each holds replies that are paid for. So a share ends only
 * once it has been silent at this many looks in a row: seconds in which its worker could have spoken.
 */
const LOOKS = 15

/** Gives a function that takes one look at the shares, and ends those of dead or frozen workers. */
export function watchShares(db: Db, log: WorkerLog): () => Promise<void> {
  const isSilent = Prisma.sql`"seenAt" <= ${silentSince}`
  let suspects = new Map<string, number>()
  return async () => {
    // A look that fails starts every count again.
    const [before, now] = [suspects, new Map<string, number>()]
    suspects = new Map()
    const shares = await db.$queryRaw<{ id: string; run: number; from: string; silent: boolean }[]>`
      SELECT id, "runId" AS run, worker AS from, ${isSilent} AS silent FROM "Share"`
    for (const { id, silent, ...share } of shares) {
      if (isOurs(id)) continue
      const looks = silent && (await takesWrites(db)) ? (before.get(id) ?? 0) + 1 : 0
      now.set(id, looks)
      const hasDied = await hasDiedHere(id)
      if (!hasDied && looks < LOOKS) continue
      if (!(await endShare(db, id, hasDied ? undefined : isSilent))) continue
      await dropLifeLock(id)
      log.event('run taken over', { ...share, cause: hasDied ? 'died' : 'silent' })
    }
    suspects = now
  }
}
