import { Assembler } from 'stream-json/assembler.js'
import type { Token } from 'stream-json/parser.js'
import { InputError, isInputError } from '@/core/errors'
import type { Json } from '../../records'
import { hasId, isQuestionName, plain } from '../columns'
import { asRow } from '../json'
import { inMegabytes, MAX_ROW_BYTES } from '../limits'
import { readTokens } from './json-tokens'
import { badRow, type OnShare, type Table, type TableOptions, type TableRow } from './table'
import { readText } from './text'

/** Where the rows are: at the top, in the top array or object, or in one member of that object. */
interface Shape {
  depth: 0 | 1 | 2
  member?: string
}

const PROBED_TOKENS = 200_000

const opens = (name: string) => name === 'startObject' || name === 'startArray'
const closes = (name: string) => name === 'endObject' || name === 'endArray'

async function shapeOf(text: AsyncIterable<string>): Promise<Shape> {
  const members: { key: string; kind?: string; objects: number }[] = []
  let [depth, seen] = [0, 0]
  try {
    probe: for await (const lines of readTokens(text)) {
      for (const token of lines.flatMap(({ tokens }) => tokens)) {
        const member = members.at(-1)
        if (depth === 0 && token.name === 'startArray') return { depth: 1 }
        if (depth === 1 && token.name === 'keyValue') members.push({ key: token.value, objects: 0 })
        else if (depth === 1 && member) member.kind ??= token.name
        else if (depth === 2 && member && token.name === 'startObject') member.objects++
        depth += Number(opens(token.name)) - Number(closes(token.name))
        if (depth === 0 || ++seen > PROBED_TOKENS) break probe
      }
    }
  } catch (error) {
    if (!isInputError(error) || members.length === 0) throw error
  }
  if (members.some(({ key }) => isQuestionName(plain(key)))) return { depth: 0 }
  const records = members.filter(({ kind }) => kind === 'startObject')
  const [longest] = members
    .filter(({ kind, objects }) => objects > 0 && kind === 'startArray')
    .sort((a, b) => b.objects - a.objects)
  if (longest) return { depth: 2, member: longest.key }
  return { depth: records.length * 2 > members.length ? 1 : 0 }
}

/** An array of rows, an object of rows keyed by id, or a wrapper around an array. */
export async function jsonTable(file: string, { encoding }: TableOptions): Promise<Table> {
  const shape = await shapeOf(readText(file, encoding))

  async function* rows(onShare?: OnShare): AsyncGenerator<TableRow> {
    const keys: (string | undefined)[] = []
    let [depth, count, lastLine] = [0, 0, 0]
    let open: { row: TableRow['row']; from: number; value: Assembler<Json> } | undefined

    function finish({ row, value: { current } }: NonNullable<typeof open>): TableRow {
      const id = shape.depth === 1 ? keys[1] : undefined
      const parse = (maxNesting?: number) => {
        const cells = asRow(current, maxNesting)
        return id === undefined || hasId(cells) ? cells : { id, ...cells }
      }
      return { row, parse }
    }

    try {
      for await (const lines of readTokens(readText(file, encoding, onShare))) {
        for (const { line, tokens, read } of lines) {
          for (const token of tokens) {
            const isValue = token.name !== 'keyValue' && !closes(token.name)
            if (
              !open &&
              isValue &&
              depth === shape.depth &&
              (depth < 2 || keys[1] === shape.member)
            ) {
              count++
              const row = line > Math.max(lastLine, 1) ? line : `item ${count}`
              open = { row, from: read, value: new Assembler() }
              lastLine = line
            }
            if (!open) {
              if (token.name === 'keyValue') keys[depth] = token.value
              depth += Number(opens(token.name)) - Number(closes(token.name))
            } else if (open.value.consume(token as Token).done) {
              yield finish(open)
              open = undefined
            }
          }
          if (open && read - open.from > MAX_ROW_BYTES)
            throw new InputError(
              `This row is longer than the limit of ${inMegabytes(MAX_ROW_BYTES)}. Nothing after it could be read.`,
            )
        }
      }
    } catch (error) {
      if (!isInputError(error)) throw error
      yield badRow(open?.row ?? `after item ${count}`, error)
    }
  }
  return { format: 'json', rows }
}
