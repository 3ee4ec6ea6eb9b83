import { randomUUID } from 'node:crypto'
import { importSeeds } from '@/server/services/import/import'
import { submitReview } from '@/server/services/review/reviews'
import { evolvedKey } from '@/server/services/sample-key'
import { settleSamples } from '@/server/services/settle'
import { packTrace } from '@/server/services/traces'
import { greyPng } from './source-files'

/** A sample as a run leaves it. Gives the ids of its attempts. */
export async function addSample(
  wb,
  dataset: string,
  sourceId: string,
  attempts: object[] = [{}],
  { seed = {}, events = [], ...sample } = {},
): Promise<number[]> {
  const { question } = { question: 'How many?\n<image1>', ...seed }
  await importSeeds(wb, dataset, [
    { sourceId, question, choices: [], answer: null, images: [await greyPng(10)], ...seed },
  ])
  const where = { sourceId, dataset: { name: dataset } }
  await wb.db.seed.updateMany({ where, data: { licence: seed.licence } })
  const { id: seedId, datasetId, choices } = await wb.db.seed.findFirst({ where })
  const key = sample.question ? evolvedKey(sample.question, []) : 'seed'
  const { id: sampleId } = await wb.db.sample.create({
    data: { datasetId, seedId, key, question, choices, contract: { kind: 'number' }, ...sample },
  })
  const ids = []
  for (const attempt of attempts) {
    const usual = {
      origin: 'native',
      verdict: 'accepted',
      answer: '7',
      rationale: 'Three and four.',
    }
    const data = { sampleId, ...usual, ...attempt, trace: { create: { body: packTrace(events) } } }
    ids.push((await wb.db.attempt.create({ data })).id)
  }
  await wb.db.$transaction((tx) => settleSamples(tx, [sampleId]))
  return ids
}

/** Gives the review's id. */
export async function addReview(wb, attemptId: number, decision: string, more = {}) {
  const id = randomUUID()
  const blank = { shownDoubts: [], errorType: null, rationale: null }
  await submitReview(wb, { id, attemptId, decision, ...blank, ...more })
  return id
}
