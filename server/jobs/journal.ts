import { Fault } from '@/core/errors'
import { fingerprint } from '@/core/fingerprint'
import type { Journal } from '@/core/trace/scope'
import { causeOf, patiently } from '@/server/db/outage'
import type { Db, Tx } from '@/server/db/types'
import { Interrupted } from './context'
import type { Job } from './queue'
import { whileHeld } from './share'

const traceOf = ({ kind, id }: Job) => `${kind}/${id}`

export interface Keeping {
  db: Db
  shareId: string
  /** Until then, a result is held for as long as the database is away or full. */
  giveUp: AbortSignal
  onWait?(error: unknown): void
}

/** A job's journal, with whatever an earlier, interrupted try of it already paid for. */
export async function openJournal(
  { db, shareId, giveUp, onWait }: Keeping,
  job: Job,
): Promise<Journal> {
  const trace = traceOf(job)
  const kept = new Map((await db.step.findMany({ where: { trace } })).map((s) => [s.path, s]))
  return {
    async step(path, request, schema, effect) {
      const asked = fingerprint(JSON.stringify(request))
      const earlier = kept.get(path)
      if (earlier?.fingerprint === asked) return schema.parse(JSON.parse(earlier.result))

      const result = JSON.stringify(await effect())
      const save = () => db.$executeRaw`
        INSERT INTO "Step" (trace, path, fingerprint, result)
        SELECT ${trace}, ${path}, ${asked}::int, ${result} ${whileHeld(shareId)}
        ON CONFLICT (trace, path) DO UPDATE SET fingerprint = excluded.fingerprint, result = excluded.result`
      const saved = await patiently(db, save, giveUp, { onWait }).catch((error: unknown) => {
        // Not the database's own error, or the job would be tried again and buy the call anew.
        if (!giveUp.aborted) throw new Fault(`A reply could not be saved: ${causeOf(error)}`)
      })
      if (!saved) throw new Interrupted()
      // Through the same parse as a replay, so that both lead to the same next request.
      return schema.parse(JSON.parse(result))
    },
  }
}

/** For the transaction that stores what the steps came to. */
export async function clearJournals(tx: Db | Tx, jobs: readonly Job[]): Promise<void> {
  await tx.step.deleteMany({ where: { trace: { in: jobs.map(traceOf) } } })
}
