import { contractSchema } from '@/core/answers'
import { InputError } from '@/core/errors'
import { runSettingsSchema } from '@/core/run-settings'
import type { Workbench } from '@/server/workbench'
import { addAttempts, evolutionEvents } from './attempts'
import { freezeSettings } from './freeze-settings'
import { lockSamples } from './settle'
import { unpackTrace } from './traces'

/** Verifies one sample anew, with fresh draws, under the thresholds that it last had. */
export async function rerunSample(
  wb: Workbench,
  { sampleId, endpoint }: { sampleId: number; endpoint: string },
): Promise<{ id: number }> {
  const sample = await wb.db.sample.findUnique({
    where: { id: sampleId },
    select: {
      datasetId: true,
      contract: true,
      currentAttempt: { select: { trace: true, run: { select: { settings: true } } } },
    },
  })
  if (!sample) throw new InputError(`There is no sample ${sampleId}.`)
  const { datasetId, currentAttempt } = sample
  const { thresholds, maxTokens } =
    runSettingsSchema.safeParse(currentAttempt?.run?.settings).data ?? {}
  const frozen = await freezeSettings(wb, { thresholds, maxTokens, concurrency: 4, endpoint })
  const contract = contractSchema.parse(sample.contract)
  const events = evolutionEvents(unpackTrace(currentAttempt?.trace?.body))

  return wb.db.$transaction(async (tx) => {
    await lockSamples(tx, [sampleId])
    // A second press of the key follows the first re-run instead of paying for another.
    const underWay = await tx.run.findFirst({
      where: {
        mode: 'rerun',
        state: 'running',
        attempts: { some: { sampleId, verdict: 'pending' } },
      },
      select: { id: true },
    })
    if (underWay) return underWay
    const { id } = await tx.run.create({ data: { datasetId, mode: 'rerun', ...frozen } })
    await addAttempts(tx, id, [{ sampleId, contract, events, verify: true }])
    return { id }
  })
}
