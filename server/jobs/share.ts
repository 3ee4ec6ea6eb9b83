// Any number of workers carry a run, each under a share. A worker's every write locks its share,
// so none can follow the statement that ends it.
import { hostname } from 'node:os'
import { Prisma } from '@/server/db/generated/client'
import type { Db, Tx } from '@/server/db/types'
import { Interrupted } from './context'

/** A share or a start that is older than this speaks for no live worker. */
export const silentSince = Prisma.sql`(now() - interval '30 seconds')`

/** The rest of a SELECT that gives one row while the share stands, and keeps it standing. */
export const whileHeld = (shareId: string): Prisma.Sql =>
  Prisma.sql`FROM "Share" WHERE id = ${shareId} FOR KEY SHARE`

export const writeUnder = <T>(db: Db, shareId: string, work: (tx: Tx) => Promise<T>): Promise<T> =>
  db.$transaction(async (tx) => {
    if ((await tx.$executeRaw`SELECT ${whileHeld(shareId)}`) === 0) throw new Interrupted()
    return work(tx)
  })

/** Gives the number of workers that the run had. Of two that come at once, at least one is first. */
export async function takeShare(db: Db, runId: number, shareId: string): Promise<number> {
  return db.$executeRaw`
    WITH taken AS (
      INSERT INTO "Share" (id, "runId", worker, "seenAt")
      VALUES (${shareId}, ${runId}, ${`${hostname()} ${process.pid}`}, now())
    )
    SELECT FROM "Share" WHERE "runId" = ${runId}`
}

/**
 * Frees a share's slots and jobs. Its calls in flight may yet be charged, so what they reserved of
 * a budget stays reserved. False if it is gone, or if a transaction of its worker is still open.
 * @param when a condition on the share
 */
export async function endShare(db: Db, shareId: string, when = Prisma.sql`true`): Promise<boolean> {
  const ended = await db.$executeRaw`
    WITH gone AS (
      DELETE FROM "Share"
      WHERE id = (SELECT id FROM "Share" WHERE id = ${shareId} AND ${when} FOR UPDATE SKIP LOCKED)
      RETURNING *
    ), freed AS (
      UPDATE "Run" r SET "inFlight" = r."inFlight" - gone."inFlight",
        "reservedTokens" = r."reservedTokens" - gone."reservedTokens" * ("maxTotalTokens" IS NULL)::int,
        "reservedCost" = r."reservedCost" - gone."reservedCost" * ("maxCost" IS NULL)::int
      FROM gone WHERE r.id = gone."runId"
    )
    SELECT graphile_worker.force_unlock_workers(ARRAY[id]) FROM gone`
  return ended > 0
}

export async function isCarried(db: Db, runId: number): Promise<boolean> {
  const live = await db.$executeRaw`
    SELECT FROM "Share" WHERE "runId" = ${runId} AND "seenAt" > ${silentSince}`
  return live > 0
}
