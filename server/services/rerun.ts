import { z } from 'zod'
import { contractSchema } from '@/core/answers'
import { InputError } from '@/core/errors'
import { callsBefore, rerunRequestSchema, type RerunRequest } from '@/core/review/rerun'
import { runSettingsSchema, thresholdsSchema, type Thresholds } from '@/core/run-settings'
import type { Tx } from '@/server/db/types'
import type { Workbench } from '@/server/workbench'
import { addAttempts, evolutionEvents } from './attempts'
import { selectedIds, selectionSchema } from './browse/selection'
import { freezeSettings } from './freeze-settings'
import { lockSamples } from './settle'
import { unpackTrace } from './traces'

/** On the embedded engine a transaction holds up every reader. */
const BATCH = 100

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
  return freezeSettings(wb, { thresholds, maxTokens: earlier[0]?.maxTokens, endpoint })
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

const selectionRerunSchema = z.object({ selection: selectionSchema, endpoint: z.string().min(1) })
export type SelectionRerun = z.input<typeof selectionRerunSchema>

/** Verifies all the samples of a selection anew, in one run. */
export async function rerunSelection(
  wb: Workbench,
  input: SelectionRerun,
): Promise<{ id: number }> {
  const { db } = wb
  const { selection, endpoint } = selectionRerunSchema.parse(input)
  const { datasetId, ids } = await selectedIds(wb, selection)
  const samples = await db.$queryRaw<{ id: number; runId: number | null }[]>`
    SELECT id, "runId" FROM "Sample" WHERE id = ANY(${ids}::int[]) ORDER BY id`
  if (samples.length === 0) throw new InputError('No sample fits this selection.')
  const frozen = await settingsAfter(wb, [...new Set(samples.map(({ runId }) => runId))], endpoint)

  // Paused until all its work is queued, or a worker could find it finished between two batches.
  const queueing = { state: 'paused', reason: 'Its work is being queued.' }
  const { id } = await db.run.create({
    data: { datasetId, mode: 'rerun', ...frozen, ...queueing },
  })
  const live = { id, state: { not: 'cancelled' } }
  let queued = 0
  for (let start = 0; start < samples.length; start += BATCH) {
    if (!(await db.run.count({ where: live }))) return { id }
    const ids = samples.slice(start, start + BATCH).map(({ id }) => id)
    queued += await db.$transaction((tx) => queueAnew(tx, id, ids))
  }
  if (queued === 0) {
    await db.run.delete({ where: { id } })
    throw new InputError('A run is verifying these samples already. Resume or cancel that one.')
  }
  await db.run.updateMany({ where: live, data: { state: 'running', reason: null } })
  return { id }
}
