import { jsoncParser, type JsoncToken } from 'stream-json/jsonc/parser.js'
import { InputError, messageOf } from '@/core/errors'
import { asStrictJson, looseToken } from '../json'
import { inMegabytes, MAX_ROW_BYTES } from '../limits'

const MAX_CARRIED = 4096

/** As `asStrictJson`, for text whose pieces may end inside a string, a number or a word. */
async function* strictPieces(text: AsyncIterable<string>): AsyncGenerator<string> {
  let carried = ''
  let inString = false
  for await (const piece of text) {
    const whole: string = (inString ? '"' : '') + carried + piece
    const last = [...whole.matchAll(looseToken)].at(-1)
    const open: boolean = last?.[0][0] === '"' && !last[1]
    const afterLast = last ? last.index + last[0].length : 0
    // Held back: half an escape, or what may be the start of a longer token.
    const mayGoOn = last && !last[1] && afterLast === whole.length && last[0].length < MAX_CARRIED
    const word = /[a-z`/-]*$/i.exec(whole.slice(afterLast).slice(-10))![0]
    const cut = open ? afterLast : mayGoOn ? last.index : whole.length - word.length
    yield asStrictJson(whole.slice(0, cut)).slice(inString ? 1 : 0)
    carried = whole.slice(cut)
    inString = open
  }
  yield inString ? carried : asStrictJson(carried)
}

export interface TokenLine {
  line: number
  tokens: readonly JsoncToken[]
  /** Characters of the file so far. */
  read: number
}

/** A document's tokens, fed by the line so that each row and each slip has a place. */
export async function* readTokens(text: AsyncIterable<string>): AsyncGenerator<TokenLine[]> {
  const parse = jsoncParser({
    jsonStreaming: true,
    streamValues: false,
    streamWhitespace: false,
    streamComments: false,
    packComments: false,
    maxPackedLength: MAX_ROW_BYTES,
  }) as (text: unknown) => { values?: JsoncToken[] }
  // The parser's word for "no tokens" also tells it that the text has ended.
  const end = parse('')
  let [line, read] = [1, 0]
  let lines: TokenLine[] = []
  try {
    for await (const piece of strictPieces(text)) {
      for (const part of piece.split(/(?<=\n)/)) {
        lines.push({ line, tokens: parse(part).values ?? [], read: (read += part.length) })
        if (part.endsWith('\n')) line++
      }
      yield lines
      lines = []
    }
    yield [{ line, tokens: parse(end).values ?? [], read }]
  } catch (cause) {
    if (cause instanceof InputError) throw cause
    yield lines
    const problem =
      cause instanceof RangeError
        ? `nests too deeply, or has a value above the limit of ${inMegabytes(MAX_ROW_BYTES)}`
        : `is not valid (${messageOf(cause)})`
    throw new InputError(`The JSON ${problem} at line ${line}. Nothing after it could be read.`)
  }
}
