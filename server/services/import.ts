import { datasetNameSchema } from '@/core/dataset-name'
import { InputError, isInputError } from '@/core/errors'
import { mapAhead } from '@/server/formats/ahead'
import { isUrl, UNNAMED_IMAGE } from '@/server/formats/import/images'
import type { SourceRow } from '@/server/formats/import/importer'
import { openSource } from '@/server/formats/import/sources'
import type { JsonObject } from '@/server/formats/records'
import type { Workbench } from '@/server/workbench'
import { prepare, storeBatch, type Prepared } from './import-batch'

export { findImportable } from '@/server/formats/import/sources'

export interface ImportCounts {
  /** Rows that added something: a seed, a sample, an attempt, a review or a missing image. */
  imported: number
  unchanged: number
  skipped: { row: number | string; reason: string }[]
  /** Images that the rows name and the source does not hold. */
  missingImages: number
  /** What the user should know beyond the counts. */
  notes: string[]
}

export interface ImportProgress {
  /** Read so far, skipped ones included. */
  rows: number
}

export interface ImportRequest {
  path: string
  dataset: string
  /** Field to column, for seeds whose columns are not recognised. */
  map?: Record<string, string>
  onProgress?: (progress: ImportProgress) => void
}

// A transaction holds up every reader of the embedded engine.
const BATCH_ROWS = 250
const BATCH_BYTES = 4 * 2 ** 20

async function readRow({ row, record }: SourceRow) {
  try {
    return prepare(await record())
  } catch (error) {
    if (isInputError(error)) return { row, reason: error.message }
    throw error
  }
}

function adviceOn(missingImage: string): string {
  if (missingImage === UNNAMED_IMAGE)
    return 'Some rows name no image. If a column holds them, map it to "images" and import again.'
  return isUrl(missingImage)
    ? 'Images are never fetched from a URL. Download them, and give their paths instead.'
    : 'Images are read only from inside the folder that was given. Import again from a folder that holds them, and the seeds are completed in place.'
}

async function importRows(
  { db }: Workbench,
  dataset: string,
  rows: AsyncIterable<SourceRow>,
  onProgress?: ImportRequest['onProgress'],
): Promise<ImportCounts> {
  const { error } = datasetNameSchema.safeParse(dataset)
  if (error) throw new InputError(error.issues[0]?.message)

  const counts = {
    imported: 0,
    unchanged: 0,
    skipped: [] as ImportCounts['skipped'],
    missingImages: 0,
  }
  const notes = new Set<string>()
  let answered = false

  async function* batches() {
    let batch: Prepared[] = []
    let bytes = 0
    let read = 0
    for await (const row of mapAhead(rows, readRow)) {
      if (++read % 50 === 0) onProgress?.({ rows: read })
      if ('reason' in row) {
        counts.skipped.push(row)
        continue
      }
      for (const name of row.seed.missingImages) {
        if (counts.missingImages++ === 0) notes.add(`The first missing image is ${name}.`)
        notes.add(adviceOn(name))
      }
      answered ||= row.seed.answer !== null || row.sample !== undefined
      bytes += row.bytes
      if (batch.push(row) < BATCH_ROWS && bytes < BATCH_BYTES) continue
      yield batch
      batch = []
      bytes = 0
    }
    if (batch.length > 0) yield batch
    onProgress?.({ rows: read })
  }

  // One batch is written, in its turn, while the next is read.
  let written: Promise<unknown> = Promise.resolve()
  const write = (batch: Prepared[]) => {
    const result = written.then(() => db.$transaction((tx) => storeBatch(tx, dataset, batch)))
    written = result
    return result
  }
  for await (const { imported, unchanged } of mapAhead(batches(), write, 2)) {
    counts.imported += imported
    counts.unchanged += unchanged
  }
  if (!answered) notes.add('No row has an answer. If a column holds them, map it to "answer".')
  return { ...counts, notes: [...notes] }
}

/** Imports a file or folder. The dataset is made with the first good row, so never an empty one. */
export async function importPath(
  wb: Workbench,
  { path, dataset, map = {}, onProgress }: ImportRequest,
): Promise<ImportCounts & { format: string }> {
  const { format, rows } = await openSource(path, { map, store: wb.images })
  const counts = await importRows(wb, dataset, rows, onProgress)
  if (counts.imported + counts.unchanged > 0) return { format, ...counts }
  const reasons = counts.skipped
    .slice(0, 5)
    .map(({ row, reason }) => `\n  ${placeOf(row)}: ${reason}`)
  throw new InputError(
    `No row could be imported (${counts.skipped.length} skipped).${reasons.join('')}`,
  )
}

export const placeOf = (row: number | string): string =>
  typeof row === 'number' ? `line ${row}` : row

export interface NewSeed {
  sourceId: string
  question: string
  choices: readonly string[]
  /** The letter, where there are choices. */
  answer: string | null
  images: readonly Uint8Array[]
  extra?: JsonObject
}

/** Imports seeds that the program itself made, whose text needs no tidying. */
export function importSeeds(
  wb: Workbench,
  dataset: string,
  seeds: AsyncIterable<NewSeed> | Iterable<NewSeed>,
): Promise<ImportCounts> {
  async function* rows(): AsyncGenerator<SourceRow> {
    for await (const { sourceId, question, choices, answer, images, extra = {} } of seeds) {
      const seed = { sourceId, question, choices: [...choices], answer, extra, licence: null }
      const stored = () => Promise.all(images.map((bytes) => wb.images.put(bytes)))
      yield {
        row: sourceId,
        record: async () => ({ seed: { ...seed, images: await stored(), missingImages: [] } }),
      }
    }
  }
  return importRows(wb, dataset, rows())
}
