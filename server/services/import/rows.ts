import { setImmediate } from 'node:timers/promises'
import { datasetNameSchema } from '@/core/dataset-name'
import { InputError, isInputError } from '@/core/errors'
import { mapAhead } from '@/server/formats/ahead'
import { isUrl, UNNAMED_IMAGE } from '@/server/formats/import/image-names'
import type { SourceRow } from '@/server/formats/import/importer'
import type { Workbench } from '@/server/workbench'
import { storeBatch } from './batch'
import { prepare, type Prepared } from './prepare'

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

interface Watch {
  /** Stops the reading. The rows that were read are stored whole. */
  signal?: AbortSignal
  limit?: number
  /** Told how many rows have been read, skipped ones included. */
  onRows?(rows: number): void
}

// A transaction holds up every reader of the embedded engine.
const BATCH_ROWS = 500
const BATCH_BYTES = 2 ** 20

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
    ? 'An image at a URL is fetched only with --fetch-images. Import again, and the seeds are completed in place.'
    : 'Images are read only from inside the folder that was given. Import again from a folder that holds them, and the seeds are completed in place.'
}

async function* until<Row>(rows: AsyncIterable<Row>, { signal, limit = Infinity }: Watch) {
  for await (const row of rows) {
    if (signal?.aborted) return
    yield row
    if (--limit <= 0) return
  }
}

export function checkDatasetName(dataset: string): void {
  const { error } = datasetNameSchema.safeParse(dataset)
  if (error) throw new InputError(error.issues[0]?.message)
}

/** Stores rows in short transactions. The dataset is made with the first good row. */
export async function importRows(
  { db }: Workbench,
  dataset: string,
  rows: AsyncIterable<SourceRow>,
  watch: Watch = {},
): Promise<ImportCounts> {
  checkDatasetName(dataset)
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
    try {
      for await (const row of mapAhead(until(rows, watch), readRow)) {
        if (++read % 50 === 0) watch.onRows?.(read)
        // Lets the open transaction have its replies, or it would last as long as the reading does.
        if (read % 8 === 0) await setImmediate()
        if ('reason' in row) {
          counts.skipped.push(row)
          continue
        }
        for (const name of row.seed.missingImages) {
          if (counts.missingImages++ === 0) notes.add(`The first missing image is ${name}.`)
          notes.add(adviceOn(name))
        }
        answered ||= row.seed.answered || row.sample !== undefined
        bytes += row.bytes
        if (batch.push(row) < BATCH_ROWS && bytes < BATCH_BYTES) continue
        yield batch
        batch = []
        bytes = 0
      }
    } catch (error) {
      // Cancelling also cuts off a download.
      if (!watch.signal?.aborted) throw error
    }
    if (batch.length > 0) yield batch
    watch.onRows?.(read)
  }

  // One batch is written, in its turn, while the next few are read.
  let written: Promise<unknown> = Promise.resolve()
  const write = (batch: Prepared[]) => {
    const result = written.then(() => db.$transaction((tx) => storeBatch(tx, dataset, batch)))
    written = result
    return result
  }
  for await (const { imported, unchanged } of mapAhead(batches(), write, 4)) {
    counts.imported += imported
    counts.unchanged += unchanged
  }
  if (!answered && counts.imported + counts.unchanged > 0)
    notes.add('No row has an answer. If a column holds them, map it to "answer".')
  return { ...counts, notes: [...notes] }
}
