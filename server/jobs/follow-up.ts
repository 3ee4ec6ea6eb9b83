import { contractSchema, hasChecker } from '@/core/answers'
import { isAdmitted } from '@/core/curriculum/band'
import type { Tx } from '@/server/db/types'
import { addTasks } from '@/server/services/runs/tasks'
import type { JobContext } from './context'

/**
 * The closed loop of section 3.4. In an evolve run, a sample that is in is rolled out, and then
 * seeds the next round unless the student finds it too easy or too hard.
 */
export async function followUp(
  tx: Tx,
  { runId, settings }: JobContext,
  sampleId: number,
  after: 'verified' | 'rolled-out',
): Promise<void> {
  const { draws, rounds, band } = settings
  if (!draws && rounds === 1) return
  const run = await tx.run.count({
    where: { id: runId, mode: 'evolve', state: { not: 'cancelled' } },
  })
  const sample = await tx.sample.findUnique({
    where: { id: sampleId, state: 'in' },
    select: { seedId: true, contract: true, round: true, passRate: true },
  })
  if (run === 0 || !sample) return

  const rollsOut =
    after === 'verified' && draws && hasChecker(contractSchema.parse(sample.contract))
  if (rollsOut || (sample.round < rounds && isAdmitted(sample.passRate, band))) {
    await addTasks(
      tx,
      runId,
      [{ kind: rollsOut ? 'rollouts' : 'evolution', seedId: sample.seedId, sampleId }],
      0,
    )
  }
}
