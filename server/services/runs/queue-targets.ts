import { contractSchema } from '@/core/answers'
import type { Db, Tx } from '@/server/db/types'
import { addAttempts, evolutionEvents } from '../attempts'
import { lockSamples } from '../settle'
import { unpackTrace } from '../traces'

/** On the embedded engine a transaction holds up every reader. */
const BATCH = 100

/** Queues those of these samples that no run is verifying already, and counts them. */
async function queueAnew(tx: Tx, runId: number, ids: number[]): Promise<number> {
  await lockSamples(tx, ids)
  const busy = await tx.attempt.findMany({
    where: { sampleId: { in: ids }, verdict: 'pending', runId: { not: null } },
    select: { sampleId: true },
  })
  const samples = await tx.sample.findMany({
    where: { id: { in: ids.filter((id) => !busy.some(({ sampleId }) => sampleId === id)) } },
    select: { id: true, contract: true, currentAttempt: { select: { trace: true } } },
    orderBy: { id: 'asc' },
  })
  const attempts = samples.map(({ id, contract, currentAttempt }) => ({
    sampleId: id,
    contract: contractSchema.parse(contract),
    events: evolutionEvents(unpackTrace(currentAttempt?.trace?.body)),
    verify: true,
  }))
  await addAttempts(tx, runId, attempts)
  return attempts.length
}

/**
 * Queues the samples that a re-run has still to take. Gives how many it has in all, or null if it
 * was cancelled or another call took the last of them.
 */
export async function queueTargets(db: Db, runId: number): Promise<number | null> {
  for (let after = 0; ;) {
    const outcome = await db.$transaction(async (tx) => {
      const [run] = await tx.$queryRaw<{ queued: number }[]>`
        SELECT queued FROM "Run" WHERE id = ${runId} AND queued IS NOT NULL AND state <> 'cancelled'
        FOR NO KEY UPDATE`
      if (!run) return null
      const targets = await tx.rerunTarget.findMany({
        where: { runId, sampleId: { gt: after } },
        orderBy: { sampleId: 'asc' },
        take: BATCH,
      })
      const ids = targets.map(({ sampleId }) => sampleId)
      await tx.rerunTarget.deleteMany({ where: { runId, sampleId: { in: ids } } })
      const queued = run.queued + (await queueAnew(tx, runId, ids))
      const isDone = ids.length < BATCH
      await tx.run.update({ where: { id: runId }, data: { queued: isDone ? null : queued } })
      after = ids.at(-1) ?? after
      return isDone ? queued : undefined
    })
    if (outcome !== undefined) return outcome
  }
}
