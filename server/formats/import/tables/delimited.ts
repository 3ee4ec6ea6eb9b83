import path from 'node:path'
import { parse as parseStream, type Options } from 'csv-parse'
import { parse as parseText } from 'csv-parse/sync'
import { InputError } from '@/core/errors'
import { isFieldName, plain } from '../columns'
import { inMegabytes, MAX_ROW_BYTES } from '../limits'
import { badRow, type OnShare, type Table, type TableOptions, type TableRow } from './table'
import { readText } from './text'

const SEPARATORS = [',', '\t', ';', '|']
/** A title and a few notes may stand above the header. */
const HEADER_WITHIN = 30

const dialect = (delimiter: string): Options => ({
  delimiter,
  record_delimiter: '\n',
  ltrim: true,
  relax_quotes: true,
  relax_column_count: true,
  max_record_size: MAX_ROW_BYTES,
})

const withoutEmptyEnd = (cells: readonly string[]) =>
  cells.slice(0, cells.findLastIndex((cell) => cell !== '') + 1)

interface Header {
  separator: string
  /** How many records stand above it. */
  above: number
  cells: string[]
}

/** The row, under any separator, that names the most fields; failing that, the first of the widest. */
function findHeader(start: string, mapped: readonly string[]): Header | undefined {
  const rows = SEPARATORS.flatMap((separator) =>
    parseText(start, { ...dialect(separator), to: HEADER_WITHIN, skip_records_with_error: true })
      .map((cells) => withoutEmptyEnd(cells.map((cell) => cell.trim())))
      .map((cells, above) => ({ separator, above, cells })),
  )
  const score = ({ cells, separator, above }: Header) => {
    const known = new Set(cells.map(plain).filter((n) => isFieldName(n) || mapped.includes(n)))
    const asWide = (other: Header) =>
      other.separator === separator && other.above >= above && other.cells.length === cells.length
    const filled = cells.filter(Boolean).length
    // Commas in one long cell make a wide row, but not many rows of one width.
    return known.size > 0 ? 1e6 * known.size + filled : (filled - 1) * rows.filter(asWide).length
  }
  return rows.filter(({ cells }) => cells.length > 0).sort((a, b) => score(b) - score(a))[0]
}

function namesOf(cells: readonly string[], mapped: readonly string[]): string[] {
  return cells.map((cell, index) => {
    const twins = cells.filter((other) => plain(other) === plain(cell))
    if (cell && twins.length === 1) return cell
    const name = `${cell || 'column'} ${index + 1}`
    if (isFieldName(plain(cell)) && !mapped.some((other) => other.startsWith(plain(cell))))
      throw new InputError(
        `Several columns are named "${cell}". Rename one, or choose by its place, as in --map "${cell}=${name}".`,
      )
    return name
  })
}

interface Cells {
  line: number
  cells: string[] | Error
}

async function* readCells(text: AsyncIterable<string>, separator: string): AsyncGenerator<Cells> {
  const ready: Cells[] = []
  let line = 1
  // Records are taken as they are made, since a stream drops those that it holds when it fails.
  const parser = parseStream({
    ...dialect(separator),
    on_record(cells, { lines }) {
      ready.push({ line, cells })
      line = lines + 1
      return null
    },
  }).on('error', () => {})
  let failure: unknown
  for await (const piece of text) {
    if ((failure = await new Promise((done) => parser.write(piece, done)))) break
    yield* ready.splice(0)
  }
  failure ??= await new Promise((done) => parser.end(done as () => void))
  yield* ready
  if (!failure) return
  const cause = `A quotation mark is never closed, or the row is longer than the limit of ${inMegabytes(MAX_ROW_BYTES)}`
  yield { line, cells: new InputError(`${cause}. Nothing from here on could be read.`) }
}

function rowOf(line: number, given: string[], names: readonly string[]): TableRow | undefined {
  const cells = given.map((cell) => cell.trim())
  const filled = withoutEmptyEnd(cells)
  const isFence = filled.length === 1 && /^```\w*$/.test(filled[0]!)
  // Files that were joined repeat their header.
  if (filled.length === 0 || isFence || names.every((name, at) => name === cells[at])) return
  if (/^(?:grand )?totals?:?$|^合计$/i.test(filled.find(Boolean)!))
    return badRow(line, new InputError('This is a row of totals.'))
  if (cells.length < names.length || filled.length > names.length) {
    const problem = `This row has ${cells.length} cells and the header ${names.length}, so its values may be in the wrong columns. Put quotes around text that holds the separator.`
    return badRow(line, new InputError(problem))
  }
  return {
    row: line,
    parse: () => Object.fromEntries(names.map((name, at) => [name, cells[at] || null])),
  }
}

/** CSV, TSV and their kin. */
export async function delimitedTable(file: string, options: TableOptions): Promise<Table> {
  const mapped = Object.values(options.map ?? {}).map(plain)
  let start = ''
  for await (start of readText(file, options.encoding)) break
  if (start.slice(0, 4).includes('\0'))
    throw new InputError(
      `${path.basename(file)} is not a table in UTF-8 text. If it is UTF-16, say --encoding utf-16.`,
    )
  const header = findHeader(start, mapped)
  if (!header) throw new InputError(`${path.basename(file)} is empty.`)
  const { separator } = header
  const names = namesOf(header.cells, mapped)

  async function* rows(onShare?: OnShare) {
    let above = header!.above + 1
    const text = readText(file, options.encoding, onShare)
    for await (const { line, cells } of readCells(text, separator)) {
      if (above-- > 0) continue
      const row = cells instanceof Error ? badRow(line, cells) : rowOf(line, cells, names)
      if (row) yield row
    }
  }
  return { format: separator === '\t' ? 'tsv' : 'csv', separator, rows }
}
