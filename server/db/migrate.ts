import { runMigrations } from 'graphile-worker'
import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import type pg from 'pg'
import { InputError, messageOf } from '@/core/errors'
import { packageRoot } from '@/server/package-files'

export interface Migration {
  name: string
  sql: string
}

export const migrationsFolder = path.join(packageRoot, 'prisma', 'migrations')

export function readMigrations(folder = migrationsFolder): Migration[] {
  return readdirSync(folder)
    .filter((name) => /^\d+_/.test(name))
    .sort()
    .map((name) => ({ name, sql: readFileSync(path.join(folder, name, 'migration.sql'), 'utf8') }))
}

// Git may check a file out with either line ending.
const checksumOf = ({ sql }: Migration) =>
  createHash('sha256').update(sql.replaceAll('\r\n', '\n')).digest('hex')

// Prisma's own table, so that its tools can read the history.
const createHistory = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`

// The queue's own index has all runs' jobs in one line, so a small run would search past a large one.
const indexJobsByRun = `
  DO $$ BEGIN
    IF to_regclass('graphile_worker.jobs_by_run') IS NOT NULL THEN RETURN; END IF;
    PERFORM pg_advisory_xact_lock(hashtext('verievol jobs by run'));
    CREATE INDEX IF NOT EXISTS jobs_by_run ON graphile_worker._private_jobs (task_id, priority, run_at)
    WHERE is_available;
  END $$`

/**
 * Brings our tables and the queue's up to date. Any number of processes may do so at once.
 * @param beforeUpgrade runs first, where an earlier version made the database
 */
export async function migrate(
  pool: pg.Pool,
  migrations = readMigrations(),
  beforeUpgrade?: () => Promise<void>,
): Promise<void> {
  const client = await pool.connect()
  try {
    const due = (await pending(client, migrations)).length
    if (due > 0 && due < migrations.length) await beforeUpgrade?.()
    while ((await pending(client, migrations)).length > 0) await applyNext(client, migrations)
  } finally {
    client.release()
  }
  await runMigrations({ pgPool: pool, noPreparedStatements: true })
  await pool.query(indexJobsByRun)
}

async function pending(client: pg.PoolClient, migrations: Migration[]): Promise<Migration[]> {
  // Not to_regclass, whose cache misses a table that was made while we waited for the lock.
  const history = await client.query(
    `SELECT FROM pg_tables WHERE tablename = '_prisma_migrations' AND schemaname = current_schema`,
  )
  if (history.rowCount === 0) return migrations
  const { rows: applied } = await client.query<{ name: string; checksum: string }>(
    'SELECT migration_name AS name, checksum FROM _prisma_migrations',
  )
  const unknown = applied.find(
    ({ name, checksum }) => !migrations.some((m) => m.name === name && checksumOf(m) === checksum),
  )
  if (unknown) {
    throw new InputError(
      `The database holds a migration that this version does not know (${unknown.name}), so it was left untouched. It belongs to a newer VeriEvol Workbench or to another program.`,
    )
  }
  return migrations.filter((migration) => !applied.some(({ name }) => name === migration.name))
}

async function applyNext(client: pg.PoolClient, migrations: Migration[]): Promise<void> {
  await client.query(`BEGIN; SELECT pg_advisory_xact_lock(hashtext('verievol migrations'))`)
  const [next] = await pending(client, migrations)
  if (next) await apply(client, next)
  await client.query('COMMIT')
}

/** Within the caller's transaction, which a failure rolls back. */
export async function apply(client: pg.PoolClient, migration: Migration): Promise<void> {
  try {
    await client.query(createHistory)
    await client.query(migration.sql)
  } catch (error) {
    await client.query('ROLLBACK')
    throw new InputError(`Migration ${migration.name} failed and was undone: ${messageOf(error)}`)
  }
  await client.query(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
     VALUES (gen_random_uuid(), $1, $2, now(), 1)`,
    [checksumOf(migration), migration.name],
  )
}

/** Drops every table, and makes them as these migrations leave them. */
export async function startOver(client: pg.PoolClient, migrations: Migration[]): Promise<void> {
  const { rows } = await client.query('SELECT quote_ident(current_schema) AS name')
  await client.query(`DROP SCHEMA ${rows[0].name} CASCADE; CREATE SCHEMA ${rows[0].name}`)
  for (const migration of migrations) await apply(client, migration)
}
