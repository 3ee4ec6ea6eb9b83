import { InputError } from '@/core/errors'
import type { JsonObject } from '../records'
import { parseObject } from './json'
import { inMegabytes, MAX_ROW_BYTES } from './limits'
import type { OnShare } from './tables/table'
import { readBytes, readText } from './tables/text'

export interface JsonLine {
  /** Counted from 1, as an editor does. */
  line: number
  /** Throws an InputError when the line is no JSON object. */
  parse(maxNesting?: number): JsonObject
}

const LINE_FEED = 0x0a
const RETURN = 0x0d
/** White space, the bytes of a byte order mark, and the mark that ends a DOS file. */
const BLANK = new Set([0x09, 0x20, 0xef, 0xbb, 0xbf, 0x1a])
/** A comment, or the fence around text that was copied from a page. */
const ASIDE = /^\s*(?:\/\/|```)/

function tooLong(): never {
  throw new InputError(`This line is longer than the limit of ${inMegabytes(MAX_ROW_BYTES)}.`)
}

/** Splits bytes, not text: one bad byte costs one line, and an overlong line is never held. */
export async function* readJsonLines(
  file: string,
  { encoding, onShare }: { encoding?: string; onShare?: OnShare } = {},
): AsyncGenerator<JsonLine> {
  let line = 1
  let size = 0
  let pieces: Buffer[] = []

  function* endLine(): Generator<JsonLine> {
    const bytes = pieces.length === 1 ? pieces[0]! : Buffer.concat(pieces)
    if (size > MAX_ROW_BYTES) yield { line, parse: tooLong }
    else if (!bytes.every((byte) => BLANK.has(byte)) && !ASIDE.test(bytes.toString('utf8', 0, 12)))
      yield { line, parse: (maxNesting) => parseObject(bytes, maxNesting) }
    line++
    size = 0
    pieces = []
  }

  let afterReturn = false
  for await (const piece of encoding
    ? readText(file, encoding, onShare)
    : readBytes(file, onShare)) {
    const chunk = typeof piece === 'string' ? Buffer.from(piece) : piece
    const next = (byte: number, from: number) => {
      const found = chunk.indexOf(byte, from)
      return found < 0 ? chunk.length : found
    }
    let [feed, carriage] = [-1, -1]
    for (let start = 0; start < chunk.length;) {
      if (feed < start) feed = next(LINE_FEED, start)
      if (carriage < start) carriage = next(RETURN, start)
      const end = Math.min(feed, carriage)
      size += end - start
      if (size > MAX_ROW_BYTES) pieces = []
      else pieces.push(chunk.subarray(start, end))
      const endsCrlf = afterReturn && end === start && end === feed
      if (end < chunk.length && !endsCrlf) yield* endLine()
      afterReturn = chunk[end] === RETURN
      start = end + 1
    }
  }
  yield* endLine()
}
