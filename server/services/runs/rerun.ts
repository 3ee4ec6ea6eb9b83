import { z } from 'zod'
import { contractSchema } from '@/core/answers'
import { budgetSchema } from '@/core/budget'
import { InputError } from '@/core/errors'
import { callsBefore, rerunRequestSchema, type RerunRequest } from '@/core/review/rerun'
import { runSettingsSchema, thresholdsSchema, type Thresholds } from '@/core/run-settings'
import { keyMark } from '@/server/jobs/key-mark'
import type { Workbench } from '@/server/workbench'
import { addAttempts, evolutionEvents } from '../attempts'
import { selectedIds, selectionSchema } from '../browse/selection'
import { freezeSettings } from './freeze-settings'
import { checkBudget, startRun } from './launch'
import { queueing, queueWork } from './queue-work'
import { lockSamples } from '../settle'
import { unpackTrace } from '../traces'

/** The settings for verifying anew what these runs verified, under the strictest gate of theirs. */
export async function settingsAfter(
  wb: Workbench,
  runIds: readonly (number | null)[],
  endpoint: string,
  changed: Partial<Thresholds> = {},
) {
  const runs = await wb.db.run.findMany({
    where: { id: { in: runIds.filter((id) => id !== null) } },
    select: { settings: true },
    orderBy: { id: 'desc' },
  })
  const earlier = runs.flatMap(({ settings }) => runSettingsSchema.safeParse(settings).data ?? [])
  const gates = earlier.map(({ thresholds }) => thresholds)
  if (gates.length < runIds.length) gates.push(thresholdsSchema.parse({}))
  const chosen = (name: keyof Thresholds) =>
    changed[name] ?? Math.max(...gates.map((gate) => gate[name]))
  const thresholds = {
    ...gates[0]!,
    solverConfidence: chosen('solverConfidence'),
    verifierConfidence: chosen('verifierConfidence'),
  }
  const frozen = await freezeSettings(wb, {
    thresholds,
    maxTokens: earlier[0]?.maxTokens,
    endpoint,
  })
  return { ...frozen, keyMark: await keyMark(wb, frozen.settings) }
}

/** Verifies one sample anew, with fresh draws from a stage on. */
export async function rerunSample(wb: Workbench, input: RerunRequest): Promise<{ id: number }> {
  const { sampleId, endpoint, from, thresholds } = rerunRequestSchema.parse(input)
  const sample = await wb.db.sample.findUnique({
    where: { id: sampleId },
    select: {
      datasetId: true,
      contract: true,
      currentAttempt: { select: { trace: true, origin: true, runId: true } },
    },
  })
  if (!sample) throw new InputError(`There is no sample ${sampleId}.`)
  const { datasetId, currentAttempt } = sample
  const frozen = await settingsAfter(wb, [currentAttempt?.runId ?? null], endpoint, thresholds)
  const contract = contractSchema.parse(sample.contract)
  const earlier = unpackTrace(currentAttempt?.trace?.body)
  const copied = callsBefore(from, earlier)
  if (from !== 'solvers' && (currentAttempt?.origin !== 'native' || copied.length === 0)) {
    throw new InputError('This attempt has no steps of ours to copy. Re-run it whole.')
  }
  const events = [...evolutionEvents(earlier), ...copied]

  return wb.db.$transaction(async (tx) => {
    await lockSamples(tx, [sampleId])
    // A second press of the key follows the first re-run instead of paying for another.
    const underWay = await tx.attempt.findFirst({
      where: { sampleId, verdict: 'pending', run: { mode: 'rerun', state: 'running' } },
      select: { runId: true },
    })
    if (underWay?.runId) return { id: underWay.runId }
    const { id } = await tx.run.create({ data: { datasetId, mode: 'rerun', ...frozen } })
    await addAttempts(tx, id, [{ sampleId, contract, events, verify: true }])
    return { id }
  })
}

const selectionRerunSchema = z.object({
  selection: selectionSchema,
  endpoint: z.string().min(1),
  budget: budgetSchema.default({}),
})
export type SelectionRerun = z.input<typeof selectionRerunSchema>

/** Verifies all the samples of a selection anew, in one run. */
export async function rerunSelection(
  wb: Workbench,
  input: SelectionRerun,
): Promise<{ id: number }> {
  const { db } = wb
  const { selection, endpoint, budget } = selectionRerunSchema.parse(input)
  const { datasetId, ids } = await selectedIds(wb, selection)
  const samples = await db.$queryRaw<{ id: number; runId: number | null }[]>`
    SELECT id, "runId" FROM "Sample" WHERE id = ANY(${ids}::int[]) ORDER BY id`
  if (samples.length === 0) throw new InputError('No sample fits this selection.')
  const frozen = await settingsAfter(wb, [...new Set(samples.map(({ runId }) => runId))], endpoint)
  checkBudget(budget, frozen.settings)

  // The selection is stored whole with its run, so that `resume` can finish the queueing.
  const id = await db.$transaction(async (tx) => {
    const { id } = await tx.run.create({
      data: { datasetId, mode: 'rerun', ...frozen, ...budget, ...queueing },
    })
    await tx.$executeRaw`
      INSERT INTO "RerunTarget" ("runId", "sampleId")
      SELECT ${id}::int, unnest(${samples.map(({ id }) => id)}::int[])`
    return id
  })
  if ((await queueWork(db, id)) === 0) {
    await db.run.delete({ where: { id } })
    throw new InputError('A run is verifying these samples already. Resume or cancel that one.')
  }
  await startRun(wb, id, frozen.settings)
  return { id }
}
