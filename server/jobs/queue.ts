import type { Pool, QueryConfig } from 'pg'
import { z } from 'zod'
import type { Db, Tx } from '@/server/db/types'

/** A job names a row. The row says whether there is still work to do, so a job may run twice. */
export const jobSchema = z.object({ kind: z.enum(['task', 'attempt']), id: z.int() })
export type Job = z.infer<typeof jobSchema>

/** Each run has its own job identifier and its own pool, so that a small run never waits behind a large one. */
export const identifierOf = (runId: number): string => `run-${runId}`

export async function enqueue(
  tx: Db | Tx,
  runId: number,
  kind: Job['kind'],
  ids: readonly number[],
  /** Work that follows from other work goes first, so that a run has results from its start. */
  priority = kind === 'attempt' ? 0 : 1,
): Promise<void> {
  if (ids.length === 0) return
  await tx.$executeRaw`
    SELECT count(*) FROM graphile_worker.add_jobs(array(
      SELECT row(
        ${identifierOf(runId)}::text, json_build_object('kind', ${kind}::text, 'id', id),
        NULL, NULL, NULL, ${kind}::text || '/' || id, ${priority}::smallint, NULL
      )::graphile_worker.job_spec
      FROM unnest(${ids}::int[]) id
    ))`
}

/**
 * Gives each pending row of a run a job that is ready. Some were lost to a fault of the database,
 * others wait out a back-off, and a restored run has none. Jobs of live workers stay as they are.
 */
export async function mendJobs(db: Db, runId: number): Promise<void> {
  const mend = async (tx: Tx) => {
    // Or two workers could each add the same job, and each take one.
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('verievol mending'), ${runId}::int)`
    await tx.$executeRaw`
      SELECT graphile_worker.force_unlock_workers(array(
        SELECT DISTINCT locked_by FROM graphile_worker.jobs
        WHERE task_identifier = ${identifierOf(runId)} AND locked_by IS NOT NULL
          AND locked_by NOT IN (SELECT id FROM "Share")
      ))`
    await tx.$executeRaw`
      SELECT count(*) FROM graphile_worker.reschedule_jobs(array(
        SELECT id FROM graphile_worker.jobs
        WHERE task_identifier = ${identifierOf(runId)} AND attempts > 0 AND key IS NOT NULL
      ), run_at := now(), attempts := 0)`
    const lacking = await tx.$queryRaw<{ kind: Job['kind']; ids: number[] }[]>`
      SELECT kind, array_agg(id ORDER BY id) AS ids FROM (
        SELECT 'task' AS kind, id FROM "Task" WHERE "runId" = ${runId} AND state = 'pending'
        UNION ALL SELECT 'attempt', id FROM "Attempt" WHERE "runId" = ${runId} AND verdict = 'pending'
      ) pending
      WHERE NOT EXISTS (SELECT FROM graphile_worker.jobs WHERE key = kind || '/' || pending.id)
      GROUP BY kind`
    for (const { kind, ids } of lacking) await enqueue(tx, runId, kind, ids)
  }
  // A restored run may lack a million.
  await db.$transaction(mend, { timeout: 3_600_000 })
}

export async function unlockJobs(db: Db, shareId: string): Promise<void> {
  await db.$executeRaw`SELECT graphile_worker.force_unlock_workers(ARRAY[${shareId}::text])`
}

export async function dropJobs(db: Db, runId: number): Promise<void> {
  await db.$executeRaw`
    SELECT count(*) FROM graphile_worker.complete_jobs(array(
      SELECT id FROM graphile_worker.jobs WHERE task_identifier = ${identifierOf(runId)}
    ))`
}

/** A pool has one task. Only when told so does PostgreSQL take its next job straight from an index. */
const forOneTask = (config: QueryConfig): QueryConfig => ({
  ...config,
  text: config.text.replace('task_id = any($2::int[])', () => 'task_id = ($2::int[])[1]'),
})

/**
 * A pool for graphile-worker, on which a failed query finds nothing. It never awaits the write that
 * ends a job, so a failure there would end the process. `mendJobs` makes up for what was lost.
 * @param mayQuery while it gives false, every query finds nothing
 */
export function queuePool(
  pool: Pool,
  mayQuery: () => Promise<boolean>,
  onError: (error: unknown) => void,
): Pool {
  const nothing = { rows: [] }
  const query = async (config: QueryConfig) =>
    (await mayQuery())
      ? pool.query(forOneTask(config)).catch((error: unknown) => (onError(error), nothing))
      : nothing
  return {
    // With a callback it asks for the connection to listen on, which it looks after itself.
    connect: (listen?: () => void) =>
      listen ? pool.connect(listen) : Promise.resolve({ query, release() {} }),
  } as Pool
}
