import { InputError } from '@/core/errors'
import type { SourceRow } from '@/server/formats/import/importer'
import { openSource, placeOf } from '@/server/formats/import/sources'
import type { JsonObject } from '@/server/formats/records'
import type { Workbench } from '@/server/workbench'
import { withOrigin, type SourceRequest } from './origin'
import { checkDatasetName, importRows, type ImportCounts } from './rows'

export interface ImportProgress {
  /** Read so far, skipped ones included. */
  rows: number
  /** Of the source, from 0 to 1, where its size is known. */
  share?: number
  /** Slow work between rows, such as a download. */
  step?: string
}

export interface ImportRequest extends Omit<SourceRequest, 'onStep'> {
  dataset: string
  /** Reads only this many rows. */
  limit?: number
  onProgress?: (progress: ImportProgress) => void
}

export interface ImportResult extends ImportCounts {
  format: string
  /** Set when the signal stopped it. What was read is stored, and the same import adds the rest. */
  cancelled?: true
}

const NOTHING = { format: '', imported: 0, unchanged: 0, skipped: [], missingImages: 0, notes: [] }

/** Imports a file, a folder, a zip or a Hub dataset. */
export async function importPath(wb: Workbench, request: ImportRequest): Promise<ImportResult> {
  const { dataset, limit, onProgress, ...source } = request
  const { signal } = source
  checkDatasetName(dataset)
  const progress: ImportProgress = { rows: 0 }
  const onStep = (step: string) => onProgress?.({ ...progress, step })

  const result = await withOrigin(wb, { ...source, onStep }, async (origin, options) => {
    const notes = new Set<string>()
    const { format, rows } = await openSource(origin, {
      options,
      signal,
      store: wb.images,
      note: (text) => void notes.add(text),
      onShare: (share) => void (progress.share = share),
    })
    const onRows = (rows: number) => onProgress?.({ ...Object.assign(progress, { rows }) })
    const counts = await importRows(wb, dataset, rows, { signal, limit, onRows })
    return { format, ...counts, notes: [...notes, ...counts.notes] }
  }).catch((error: unknown) => {
    if (signal?.aborted && error === signal.reason) return NOTHING
    throw error
  })

  if (signal?.aborted) return { ...result, cancelled: true }
  if (result.imported + result.unchanged > 0) return result
  const reasons = result.skipped
    .slice(0, 5)
    .map(({ row, reason }) => `\n  ${placeOf(row)}: ${reason}`)
  throw new InputError(
    `No row could be imported (${result.skipped.length} skipped).${reasons.join('')}`,
  )
}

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
