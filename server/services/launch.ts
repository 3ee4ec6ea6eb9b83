import { budgetSchema, type Budget } from '@/core/budget'
import { InputError } from '@/core/errors'
import { checkMix } from '@/core/evolve/mix'
import { bindingsOf, launchRequestSchema } from '@/core/run-settings'
import type { LaunchRequest, RunSettings } from '@/core/run-settings'
import type { Workbench } from '@/server/workbench'
import { findDataset } from './datasets'
import { freezeSettings } from './freeze-settings'
import { nothingOpen } from './open-work'
import { queueWork } from './queue-work'

export function checkBudget({ maxCost }: Budget, settings: RunSettings): void {
  const unpriced = bindingsOf(settings).find(
    ({ endpoint, prices, preset }) =>
      !prices && preset !== 'openrouter' && endpoint.source !== 'practice',
  )
  if (maxCost === undefined || !unpriced) return
  throw new InputError(
    `A budget in dollars needs prices, and ${unpriced.model} has none. Save its endpoint with prices, or set a budget of tokens.`,
  )
}

/** Queues a run. With a `holder`, that worker alone will take it up. */
export async function launchRun(
  wb: Workbench,
  input: LaunchRequest,
  holder?: string,
): Promise<{ id: number }> {
  const { db } = wb
  const launch = launchRequestSchema.parse(input)
  const { mode } = launch
  const datasetId = (await findDataset(db, launch.dataset)).id
  const frozen = await freezeSettings(wb, launch)
  checkBudget(launch, frozen.settings)
  if (mode === 'evolve') checkMix(frozen.settings.mix, frozen.settings.customOperators)

  // Paused until all its work is queued, or a worker could find it finished between two batches.
  const { id } = await db.run.create({
    data: {
      datasetId,
      mode,
      launch,
      queued: 0,
      ...budgetSchema.parse(launch),
      ...frozen,
      state: 'paused',
      reason: 'Its work is being queued. If that was interrupted, resume it.',
    },
  })
  if ((await queueWork(db, id)) === 0) {
    await db.run.delete({ where: { id } })
    throw new InputError(nothingOpen(launch))
  }
  await db.run.updateMany({
    where: { id, state: 'paused' },
    data: { state: 'running', reason: null, holder, heldAt: holder ? new Date() : null },
  })
  return { id }
}
