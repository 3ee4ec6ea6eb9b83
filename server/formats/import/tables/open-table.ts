import { open } from 'node:fs/promises'
import path from 'node:path'
import { InputError } from '@/core/errors'
import { readJsonLines } from '../json-lines'
import { delimitedTable } from './delimited'
import { jsonTable } from './json-document'
import type { OnShare, Table, TableOptions, TableRow } from './table'
import { readText } from './text'

export const TABLE_FILE = /\.(?:jsonl?|ndjson|csv|tsv|parquet)$/i

/** A file's first bytes, which tell a binary format whatever the file is called. */
async function signatureOf(file: string): Promise<string> {
  const handle = await open(file)
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(8)).finally(() => handle.close())
  return buffer.toString('latin1', 0, bytesRead)
}

function jsonLinesTable(file: string, { encoding }: TableOptions): Table {
  async function* rows(onShare?: OnShare): AsyncGenerator<TableRow> {
    for await (const { line, parse } of readJsonLines(file, { encoding, onShare }))
      yield { row: line, parse }
  }
  return { format: 'jsonl', rows }
}

/** People save either kind of JSON under either name, so the text decides. */
function kindOfText(name: string, start: string): 'lines' | 'document' | 'delimited' {
  const text = start.replace(/^(?:\s|\/\/.*|```\w*)*/, '')
  if (!text) throw new InputError(`${name} is empty.`)
  const saysLines = /\.(?:jsonl|ndjson)$/i.test(name)
  if (/\.[ct]sv$/i.test(name)) return 'delimited'
  if (/^\[\s*[{\]]|^\{\s*\n/.test(text)) return 'document'
  if (saysLines || /^\{[^\n]*\},?[ \t]*\n\s*\{/.test(text)) return 'lines'
  return /^[[{]/.test(text) || /\.json$/i.test(name) ? 'document' : 'delimited'
}

export async function openTable(file: string, options: TableOptions): Promise<Table> {
  const name = path.basename(file)
  if (/\.parquet$/i.test(name) || (await signatureOf(file)).startsWith('PAR1'))
    // Its codecs are slow to load, and most imports need none.
    return (await import('./parquet')).parquetTable(file)
  const unread = /\.(xlsx?|ods|arrow|gz|tar|7z|rar)$/i.exec(name)?.[1]
  if (unread)
    throw new InputError(
      `${name} cannot be read: .${unread} is none of JSON, CSV, TSV, Parquet or zip. Save or unpack it as one of these.`,
    )
  let start = ''
  // One bad byte in JSON Lines costs only its line.
  for await (start of readText(file, options.encoding, undefined, { fatal: false })) break
  const kind = kindOfText(name, start)
  if (kind === 'lines') return jsonLinesTable(file, options)
  return kind === 'document' ? jsonTable(file, options) : delimitedTable(file, options)
}
