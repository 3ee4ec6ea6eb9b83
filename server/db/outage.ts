import { setTimeout as sleep } from 'node:timers/promises'

const RETRY_MS = 500

/** Prisma stamps every error of a query with its version, a broken connection's too. */
export const isDatabaseError = (error: unknown): boolean =>
  error instanceof Error && 'clientVersion' in error

/** Tries again while the database is away or full, until the signal aborts. The work may run twice. */
export async function patiently<T>(work: () => Promise<T>, signal: AbortSignal): Promise<T> {
  for (;;) {
    try {
      return await work()
    } catch (error) {
      if (signal.aborted || !isDatabaseError(error)) throw error
      await sleep(RETRY_MS)
    }
  }
}
