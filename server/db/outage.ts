import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf } from '@/core/errors'
import type { Db } from './types'

const RETRY_MS = 500
/** A deadlock or a cut connection passes. An error that comes this often belongs to the work. */
const TRIES = 5

/** Prisma stamps every error of a query with its version, a broken connection's too. */
export const isDatabaseError = (error: unknown): boolean =>
  error instanceof Error && ('clientVersion' in error || error.name === 'DriverAdapterError')

const isFull = (error: unknown) =>
  /\b53100\b|No space left on device|quota exceeded/i.test(messageOf(error))

/** What the database said, without the lines that Prisma puts before it. */
export function causeOf(error: unknown): string {
  if (isDatabaseError(error) && isFull(error))
    return "The database's disk is full. Free some space, and the work goes on."
  const message = messageOf(error).trim()
  return isDatabaseError(error) ? message.slice(message.lastIndexOf('\n') + 1) : message
}

/** Writes a few pages to the database's log, and changes no table. */
export const takesWrites = (db: Db): Promise<boolean> =>
  db.$executeRaw`SELECT pg_logical_emit_message(true, 'verievol', repeat('.', 65536))`.then(
    () => true,
    () => false,
  )

interface Patience {
  mayPass?(error: unknown): boolean
  /** Hears why, each time that the database is found away or full. */
  onWait?(error: unknown): void
}

/**
 * Tries again for as long as the database is away or full, or until the signal aborts. While the
 * database takes other writes, it tries a few times only. The work may run twice.
 */
export async function patiently<T>(
  db: Db,
  work: () => Promise<T>,
  signal: AbortSignal,
  { mayPass = isDatabaseError, onWait }: Patience = {},
): Promise<T> {
  for (let tries = 0; ;) {
    try {
      return await work()
    } catch (error) {
      if (signal.aborted || !mayPass(error)) throw error
      tries = isFull(error) || !(await takesWrites(db)) ? 0 : tries + 1
      if (tries === TRIES) throw error
      if (tries === 0) onWait?.(error)
      await sleep(RETRY_MS)
    }
  }
}
