import { createReadStream } from 'node:fs'
import path from 'node:path'
import { createInterface } from 'node:readline'
import type { Loaded } from './contestant'
import { TRACES_FILE, type CorpusRow } from './corpus'

async function* batchesOf(part: string, size: number) {
  const input = createReadStream(path.join(part, TRACES_FILE))
  let batch: CorpusRow[] = []
  try {
    for await (const line of createInterface({ input })) {
      if (batch.push(JSON.parse(line)) < size) continue
      yield batch
      batch = []
    }
    if (batch.length > 0) yield batch
  } finally {
    input.destroy()
  }
}

interface Upload {
  size: number
  /** Not timed: a peer is not charged for our format. */
  convert(rows: CorpusRow[]): object
  send(body: string): Promise<unknown>
}

/** Sends a peer a part of the corpus, until that ends or the time does. */
export async function loadInBatches(
  part: string,
  limitSeconds: number,
  { size, convert, send }: Upload,
): Promise<Loaded> {
  const loaded = { rows: 0, seconds: 0 }
  for await (const batch of batchesOf(part, size)) {
    const body = JSON.stringify(convert(batch))
    const started = performance.now()
    await send(body)
    loaded.seconds += (performance.now() - started) / 1000
    loaded.rows += batch.length
    if (loaded.seconds >= limitSeconds) break
  }
  return loaded
}
