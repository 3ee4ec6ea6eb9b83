import { contractSchema, inferContract } from '@/core/answers'
import { InputError } from '@/core/errors'
import { PROMPT_VERSION } from '@/core/protocol/converse'
import { launchRequestSchema, runSettingsSchema, type LaunchRequest } from '@/core/run-settings'
import type { Tx } from '@/server/db/types'
import { enqueue } from '@/server/jobs/queue'
import type { Workbench } from '@/server/workbench'
import { addAttempts, evolutionEvents } from './attempts'
import { findDataset } from './datasets'
import { chooseEndpoint } from './endpoints'
import { lockDataset, openSeeds, type SeedMode } from './open-seeds'
import { lockSamples, SEED_QUESTION } from './settle'
import { unpackTrace } from './traces'

/** On the embedded engine a transaction holds up every reader. */
const BATCH = 200

interface SeedRow {
  id: number
  datasetId: number
  question: string
  choices: string[]
  answer: string | null
}

const addWork: Record<SeedMode, (tx: Tx, runId: number, seeds: SeedRow[]) => Promise<void>> = {
  async verify(tx, runId, seeds) {
    await tx.sample.createMany({
      data: seeds.map(({ id, answer, ...asked }) => ({
        ...asked,
        seedId: id,
        key: SEED_QUESTION,
        contract: inferContract({ ...asked, answer }),
      })),
      skipDuplicates: true,
    })
    const samples = await tx.sample.findMany({
      where: { key: SEED_QUESTION, seedId: { in: seeds.map(({ id }) => id) } },
      select: { id: true, contract: true },
      orderBy: { id: 'asc' },
    })
    const attempts = samples.map(({ id, contract }) => ({
      sampleId: id,
      contract: contractSchema.parse(contract),
      events: [],
      verify: true,
    }))
    await addAttempts(tx, runId, attempts)
  },
  async evolve(tx, runId, seeds) {
    const rows = await tx.evolution.createManyAndReturn({
      data: seeds.map(({ id }) => ({ runId, seedId: id })),
      select: { id: true },
    })
    await enqueue(
      tx,
      runId,
      'evolution',
      rows.map(({ id }) => id),
    )
  },
}

export async function countOpenSeeds(
  { db }: Workbench,
  dataset: string,
  mode: SeedMode,
  again = false,
): Promise<number> {
  return db.seed.count({ where: openSeeds((await findDataset(db, dataset)).id, mode, again) })
}

async function freezeSettings(wb: Workbench, tuning: object, choice: string) {
  const chosen = await chooseEndpoint(wb, choice)
  const settings = runSettingsSchema.parse({ ...tuning, ...chosen, promptVersion: PROMPT_VERSION })
  return { settings, simulated: chosen.endpoint.source === 'practice' }
}

/** Queues a run. With a `holder`, that worker alone will take it up. */
export async function launchRun(
  wb: Workbench,
  input: LaunchRequest,
  holder?: string,
): Promise<{ id: number }> {
  const { db } = wb
  const request = launchRequestSchema.parse(input)
  const { mode, again, limit = Infinity, maxCalls } = request
  const datasetId = (await findDataset(db, request.dataset)).id
  const frozen = await freezeSettings(wb, request, request.endpoint)
  const open = openSeeds(datasetId, mode, again)

  // Paused until all its work is queued, or a worker could find it finished between two batches.
  const { id } = await db.run.create({
    data: {
      datasetId,
      mode,
      maxCalls,
      ...frozen,
      state: 'paused',
      reason: 'Its seeds are being queued.',
    },
  })
  let taken = 0
  for (let after = 0; taken < limit;) {
    const seeds = await db.$transaction(async (tx) => {
      await lockDataset(tx, datasetId)
      const batch = await tx.seed.findMany({
        where: { ...open, id: { gt: after } },
        select: { id: true, datasetId: true, question: true, choices: true, answer: true },
        orderBy: { id: 'asc' },
        take: Math.min(BATCH, limit - taken),
      })
      if (batch.length > 0) await addWork[mode](tx, id, batch)
      return batch
    })
    if (seeds.length === 0) break
    taken += seeds.length
    after = seeds.at(-1)!.id
  }
  if (taken === 0) {
    await db.run.delete({ where: { id } })
    throw new InputError(
      `No seed is left to ${mode}: each is finished or belongs to an unfinished run.`,
    )
  }
  await db.run.updateMany({
    where: { id, state: { not: 'cancelled' } },
    data: { state: 'running', reason: null, holder, heldAt: holder ? new Date() : null },
  })
  return { id }
}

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
  const thresholds = runSettingsSchema.safeParse(currentAttempt?.run?.settings).data?.thresholds
  const frozen = await freezeSettings(wb, { thresholds, concurrency: 4 }, endpoint)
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
