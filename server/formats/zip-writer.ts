import { addAbortSignal, PassThrough, type Readable } from 'node:stream'
import ZipStream from 'zip-stream'

export interface ZipEntry {
  name: string
  content: Readable
  compress: boolean
}

/** The same entries give the same zip: no time or mode comes from the disk. */
const UNCHANGING = { date: new Date(Date.UTC(2000, 0, 1)), mode: 0o644 }

/** Asks for each entry once the one before is written. If one fails, so does the zip. */
export function zipStream(entries: AsyncIterable<ZipEntry>, level?: number): Readable {
  const zip = new ZipStream({ level })
  const bytes = zip.pipe(new PassThrough())
  const closed = new AbortController()
  bytes.once('close', () => closed.abort())

  async function fill() {
    for await (const { name, content, compress } of entries) {
      await new Promise<void>((written, fail) => {
        addAbortSignal(closed.signal, content).once('error', fail)
        const about = { ...UNCHANGING, name, store: !compress }
        zip.entry(content, about, (error) => (error ? fail(error) : written()))
      })
    }
    zip.finalize()
  }
  fill().catch((error: Error) => bytes.destroy(error))
  return bytes
}
