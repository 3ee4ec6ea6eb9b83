import type { TrainingRecord } from './exporter'
import { imagePath, type ExportFolder } from './folder'
import { lineSink } from './sink'

export const POINTERS_FILE = 'pointers.jsonl'

/** Passes rows on, and lists each image that they name and do not hold, once for each seed. */
export async function* listingPointers(
  rows: AsyncIterable<TrainingRecord>,
  folder: ExportFolder,
): AsyncGenerator<TrainingRecord> {
  const pointers = lineSink(folder.pathOf(POINTERS_FILE))
  const listed = new Set<number>()
  for await (const row of rows) {
    yield row
    if (listed.has(row.seedId)) continue
    for (const [position, image] of row.images.entries()) {
      if (!image.pointer) continue
      listed.add(row.seedId)
      const { source, sourceId, licence } = row
      const origin = { source, source_id: sourceId, position, licence }
      await pointers.add({ path: imagePath(image), sha256: image.hash, ...origin })
    }
  }
  if (listed.size > 0) await pointers.finish()
}
