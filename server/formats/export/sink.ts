import { appendFile } from 'node:fs/promises'
import { jsonLine } from './folder'

/** A file that takes rows one by one, so that one pass can fill several. It holds nothing open. */
export interface Sink {
  /** `bytes` is roughly what the row's images weigh. */
  add(row: Record<string, unknown>, bytes?: number): Promise<void>
  finish(): Promise<void>
}

const BUFFERED = 2 ** 20

export function lineSink(file: string): Sink {
  let text = ''
  async function write() {
    await appendFile(file, text)
    text = ''
  }
  return {
    async add(row) {
      if ((text += jsonLine(row)).length >= BUFFERED) await write()
    },
    finish: write,
  }
}
