import { createReadStream } from 'node:fs'
import { stat } from 'node:fs/promises'
import path from 'node:path'
import { InputError } from '@/core/errors'
import type { OnShare } from './table'

export async function* readBytes(file: string, onShare?: OnShare): AsyncGenerator<Buffer> {
  const { size } = await stat(file)
  const stream = createReadStream(file, { highWaterMark: 2 ** 20 })
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    onShare?.(Math.min(1, stream.bytesRead / size))
    yield chunk
  }
}

/** A file's text in pieces, with every line ended by a line feed. */
export async function* readText(
  file: string,
  encoding = 'utf-8',
  onShare?: OnShare,
  { fatal } = { fatal: true },
): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding, { fatal })
  let afterReturn = false
  try {
    for await (const chunk of readBytes(file, onShare)) {
      const text = decoder.decode(chunk, { stream: true })
      yield text.slice(afterReturn && text[0] === '\n' ? 1 : 0).replace(/\r\n?/g, '\n')
      afterReturn = text.endsWith('\r')
    }
    yield decoder.decode()
  } catch (cause) {
    if (!(cause instanceof TypeError)) throw cause
    throw new InputError(
      `${path.basename(file)} is not ${encoding.toUpperCase()} text. Save it as UTF-8, or name its encoding, as in --encoding windows-1252 or --encoding utf-16.`,
      { cause },
    )
  }
}
