import { z } from 'zod'
import { contractSchema, hasChecker } from '@/core/answers'
import { answerIn } from '@/core/curriculum/rollouts'
import { InputError, isInputError } from '@/core/errors'
import { storable } from '@/core/storable'
import { exerciseText } from '@/server/formats/export/conversation'
import { contentKey } from '@/server/formats/identity'
import { readRollouts, type RolloutRow } from '@/server/formats/import/rollouts'
import { placeOf } from '@/server/formats/import/sources'
import type { Workbench } from '@/server/workbench'
import { findDataset } from '../datasets'
import { settleSamples } from '../settle'

export interface RolloutImport {
  /** Samples that got a new set of rollouts, and those that had this very set. */
  imported: number
  unchanged: number
  draws: number
  skipped: { row: RolloutRow['row']; reason: string }[]
}

const BATCH = 200

/** Scores a user's own rollouts by each sample's checker. All lines about one sample are one set. */
export async function importRollouts(
  { db }: Workbench,
  { path, dataset, model = 'imported' }: { path: string; dataset: string; model?: string },
): Promise<RolloutImport> {
  const datasetId = (await findDataset(db, dataset)).id
  const answers = new Map<number, string[]>()
  const skipped: RolloutImport['skipped'] = []

  async function read(rows: RolloutRow[]): Promise<void> {
    const found = await db.sample.findMany({
      where: { datasetId, id: { in: rows.map(({ sampleId }) => sampleId) } },
      select: {
        id: true,
        question: true,
        choices: true,
        contract: true,
        answer: true,
        seed: { select: { images: true } },
      },
    })
    const samples = new Map(found.map((sample) => [sample.id, sample]))
    for (const { row, sampleId, replies } of rows) {
      try {
        const sample = samples.get(sampleId)
        if (!sample) throw new InputError(`${dataset} has no sample ${sampleId}.`)
        const contract = contractSchema.parse(sample.contract)
        const label = sample.answer
        if (label === null || !hasChecker(contract)) {
          throw new InputError(`Sample ${sampleId} has no label with a checker to score against.`)
        }
        const prompt = exerciseText({ ...sample, contract, images: sample.seed.images })
        const drawn = replies.map((reply) => answerIn(reply, { prompt, contract, label }))
        answers.set(sampleId, (answers.get(sampleId) ?? []).concat(drawn))
      } catch (error) {
        if (!isInputError(error)) throw error
        skipped.push({ row, reason: error.message })
      }
    }
  }

  const waiting: RolloutRow[] = []
  for await (const row of readRollouts(path)) {
    if ('reason' in row) skipped.push(row)
    else if (waiting.push(row) === BATCH) await read(waiting.splice(0))
  }
  await read(waiting)
  const { compare } = new Intl.Collator('en', { numeric: true })
  skipped.sort((a, b) => compare(`${a.row}`, `${b.row}`))
  if (answers.size === 0) {
    const [first] = skipped
    throw new InputError(
      `No rollout could be imported.${first ? `\n  ${placeOf(first.row)}: ${first.reason}` : ''}`,
    )
  }

  const name = z.string().overwrite(storable).max(200).parse(model)
  const sets = [...answers].map(([sampleId, answers]) => ({
    sampleId,
    answers,
    model: name,
    key: contentKey([name, answers]),
  }))
  let imported = 0
  for (let start = 0; start < sets.length; start += BATCH) {
    const data = sets.slice(start, start + BATCH)
    imported += await db.$transaction(async (tx) => {
      const { count } = await tx.rolloutSet.createMany({ data, skipDuplicates: true })
      await settleSamples(
        tx,
        data.map(({ sampleId }) => sampleId),
      )
      return count
    })
  }
  const draws = sets.reduce((sum, set) => sum + set.answers.length, 0)
  return { imported, unchanged: sets.length - imported, draws, skipped }
}
