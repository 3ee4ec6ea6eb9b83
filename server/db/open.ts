import { PrismaPg } from '@prisma/adapter-pg'
import { mkdir } from 'node:fs/promises'
import pg from 'pg'
import { InputError, messageOf } from '@/core/errors'
import type { Environment } from '@/server/environment'
import { copyDatabase } from './embedded/copies'
import { joinEngine } from './embedded/join'
import { PrismaClient } from './generated/client'
import { migrate, readMigrations } from './migrate'

export interface Database {
  db: PrismaClient
  pool: pg.Pool
  /** Once the embedded engine's last client has closed, the data folder may be copied or deleted. */
  close(): Promise<void>
}

// On the embedded engine a transaction waits for all that came before it.
const patienceMs = 120_000

// A broken connection fails its query and leaves the pool. Unheard, its error ends the process.
const ignore = () => {}

export async function openDatabase(
  { home, databaseUrl }: Pick<Environment, 'home' | 'databaseUrl'>,
  migrations = readMigrations(),
): Promise<Database> {
  await mkdir(home, { recursive: true, mode: 0o700 }).catch((error: unknown) => {
    throw new InputError(`Cannot use ${home} as the data folder: ${messageOf(error)}`)
  })
  const engine = databaseUrl ? await reachServer(databaseUrl) : joinEngine(home)
  const pool = createPool(engine.config)
  const db = new PrismaClient({
    adapter: new PrismaPg(pool),
    transactionOptions: { maxWait: patienceMs, timeout: patienceMs },
  })

  let closing: Promise<void> | undefined
  const close = () =>
    (closing ??= db
      .$disconnect()
      .then(() => pool.end())
      .finally(engine.leave))

  const keepCopy = () =>
    copyDatabase(home, 'before-migration', () => pool.query('CHECKPOINT')).catch(
      (error: unknown) => {
        throw new InputError(
          `The database must be copied before it is migrated, and that failed: ${messageOf(error)}`,
        )
      },
    )
  try {
    await migrate(pool, migrations, databaseUrl ? undefined : keepCopy)
  } catch (error) {
    await close()
    throw error
  }
  return { db, pool, close }
}

function createPool(config: pg.PoolConfig): pg.Pool {
  const pool = new pg.Pool({ ...config, allowExitOnIdle: true })
  pool.on('error', ignore)
  pool.on('connect', (client) => client.on('error', ignore))
  // The next borrower's writes would be acknowledged and never committed.
  pool.on('release', (_error, client) => {
    if (client.getTransactionStatus() !== 'I') void client.end()
  })
  return pool
}

async function reachServer(connectionString: string) {
  // Such a password would be read as the port and path, and be shown in the error.
  if (/^\w+:\/\/[^/?#@]*:[^/?#@]*[/?#][^@=]*@/.test(connectionString)) {
    throw new InputError('In the password of DATABASE_URL, write / as %2F, ? as %3F and # as %23.')
  }
  // Dates are stored without a zone, so SQL's now() must agree with Prisma's UTC.
  // As on the embedded engine, a frozen process must not keep its locks from the others.
  const options = '-c TimeZone=UTC -c idle_in_transaction_session_timeout=30s'
  const config = { connectionString, options, keepAlive: true }
  try {
    const probe = new pg.Client({ ...config, connectionTimeoutMillis: 15_000 })
    await probe
      .on('error', ignore)
      .connect()
      .finally(() => probe.end())
  } catch (error) {
    const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error)
    throw new InputError(`Cannot connect to the database that DATABASE_URL names: ${cause}`)
  }
  // Each active run holds one connection for LISTEN; a stock server admits 100 in all.
  return { config: { ...config, max: 30, connectionTimeoutMillis: patienceMs }, leave: () => {} }
}
