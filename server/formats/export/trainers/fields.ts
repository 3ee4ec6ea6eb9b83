import type { TrainingRecord } from '../exporter'
import { promptOf, replyOf } from '../conversation'
import { imageName, imagePath } from '../folder'

export const turns = [{ role: 'string', content: 'string' }] as const

export const asked = (row: TrainingRecord) => [{ role: 'user', content: promptOf(row) }]

export const conversation = (row: TrainingRecord) => [
  ...asked(row),
  { role: 'assistant', content: replyOf(row) },
]

/** Where the bytes are null, `datasets` opens the path. */
export const embedded = ({ images }: TrainingRecord) =>
  images.map((image) => ({
    bytes: image.bytes,
    path: image.bytes ? imageName(image) : imagePath(image),
  }))

export const factColumns = {
  sample_id: 'int32',
  source_id: 'string',
  verdict: 'string',
  overridden: 'bool',
  simulated: 'bool',
  pass_rate: 'float64',
  operator: 'string',
  source: 'string',
  licence: 'string',
} as const

export const factsOf = (row: TrainingRecord): Record<keyof typeof factColumns, unknown> => ({
  sample_id: row.sampleId,
  source_id: row.sourceId,
  verdict: row.verdict,
  overridden: row.overridden,
  simulated: row.simulated,
  pass_rate: row.passRate,
  operator: row.operator,
  source: row.source,
  licence: row.licence,
})

/**
 * For JSON Lines, whose loaders take each column's type from the first rows and fail when a null
 * later turns out to be a number. So what can be null goes into one JSON text.
 */
export function lineFactsOf(row: TrainingRecord) {
  const { pass_rate, operator, source, licence, ...facts } = factsOf(row)
  return { ...facts, about: JSON.stringify({ pass_rate, operator, source, licence }) }
}

/** These two are JSON, since their fields vary from row to row. */
export const checkerOf = (row: TrainingRecord): string => JSON.stringify(row.contract)
export const evidenceOf = (row: TrainingRecord): string => JSON.stringify(row.evidence)

/** An SFT row in JSON Lines, with its images beside the file. */
export const sftLine = (row: TrainingRecord) => ({
  messages: conversation(row),
  images: row.images.map(imagePath),
  evidence: evidenceOf(row),
  ...lineFactsOf(row),
})
