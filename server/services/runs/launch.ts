import { budgetSchema, type Budget } from '@/core/budget'
import { InputError } from '@/core/errors'
import { checkMix } from '@/core/evolve/mix'
import { bindingsOf, launchRequestSchema } from '@/core/run-settings'
import type { LaunchRequest, RunSettings } from '@/core/run-settings'
import { keyMark } from '@/server/jobs/key-mark'
import type { Workbench } from '@/server/workbench'
import { findDataset } from '../datasets'
import { freezeSettings } from './freeze-settings'
import { nothingOpen } from './open-work'
import { queueing, queueWork } from './queue-work'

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

/** Lets workers take up a run whose work is queued, first of all those with this process's keys. */
export async function startRun(wb: Workbench, id: number, settings: RunSettings): Promise<void> {
  await wb.db.$executeRaw`
    UPDATE "Run" SET state = 'running', reason = NULL, "endedAt" = NULL,
      "keyMark" = ${await keyMark(wb, settings)}, "markedAt" = now()
    WHERE id = ${id} AND state <> 'cancelled'`
}

export async function launchRun(wb: Workbench, input: LaunchRequest): Promise<{ id: number }> {
  const { db } = wb
  const launch = launchRequestSchema.parse(input)
  const { mode } = launch
  const datasetId = (await findDataset(db, launch.dataset)).id
  const frozen = await freezeSettings(wb, launch)
  checkBudget(launch, frozen.settings)
  if (mode === 'evolve') checkMix(frozen.settings.mix, frozen.settings.customOperators)

  const { id } = await db.run.create({
    data: {
      datasetId,
      mode,
      launch,
      ...budgetSchema.parse(launch),
      ...frozen,
      ...queueing,
    },
  })
  if ((await queueWork(db, id)) === 0) {
    await db.run.delete({ where: { id } })
    throw new InputError(nothingOpen(launch))
  }
  await startRun(wb, id, frozen.settings)
  return { id }
}
