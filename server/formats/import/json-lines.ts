import { createReadStream } from 'node:fs'
import { InputError, isInputError } from '@/core/errors'
import type { ImportRecord, JsonObject } from '../records'
import type { SourceRow } from './importer'
import { parseObject } from './json'
import { inMegabytes, MAX_ROW_BYTES } from './limits'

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

function tooLong(): never {
  throw new InputError(`This line is longer than the limit of ${inMegabytes(MAX_ROW_BYTES)}.`)
}

/** Splits bytes, not text: one bad byte costs one line, and an overlong line is never held. */
export async function* readJsonLines(file: string, maxBytes = Infinity): AsyncGenerator<JsonLine> {
  let line = 1
  let size = 0
  let pieces: Buffer[] = []

  function* endLine(): Generator<JsonLine> {
    const bytes = Buffer.concat(pieces)
    if (size > MAX_ROW_BYTES) yield { line, parse: tooLong }
    else if (!bytes.every((byte) => BLANK.has(byte)))
      yield { line, parse: (maxNesting) => parseObject(bytes, maxNesting) }
    line++
    size = 0
    pieces = []
  }

  let afterReturn = false
  const stream = createReadStream(file, { end: maxBytes, highWaterMark: 2 ** 18 })
  for await (const chunk of stream as AsyncIterable<Buffer>) {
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

/** Undefined for a bad line, for callers that only look ahead: the import itself reports it. */
export function parseIfSound(line: JsonLine): JsonObject | undefined {
  try {
    return line.parse()
  } catch (error) {
    if (!isInputError(error)) throw error
  }
}

const HEAD_BYTES = 2 ** 22

/** The readable rows among a file's first lines. */
export async function readHead(file: string, lines: number): Promise<JsonObject[]> {
  const head: JsonObject[] = []
  for (const maxBytes of [HEAD_BYTES, MAX_ROW_BYTES]) {
    let seen = 0
    for await (const line of readJsonLines(file, maxBytes)) {
      const row = parseIfSound(line)
      if (row) head.push(row)
      if (++seen >= lines) break
    }
    // Nothing but the start of one long line: look further.
    if (head.length > 0 || seen > 1) break
  }
  return head
}

/** The rows of a format that has one record on each line. */
export async function* recordsByLine(
  file: string,
  toRecord: (row: JsonObject) => Promise<ImportRecord>,
  maxNesting?: number,
): AsyncGenerator<SourceRow> {
  for await (const { line, parse } of readJsonLines(file))
    yield { row: line, record: async () => toRecord(parse(maxNesting)) }
}
