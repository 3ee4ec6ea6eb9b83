import { isUtf8 } from 'node:buffer'
import path from 'node:path'
import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } from 'hyparquet'
import { compressors } from 'hyparquet-compressors'
import { InputError, messageOf } from '@/core/errors'
import type { Json, JsonObject } from '../../records'
import { inMegabytes, MAX_ROW_GROUP_BYTES } from '../limits'
import { badRow, type OnShare, type Table, type TableRow } from './table'

/** A 32-bit float widens to digits that nobody wrote: 0.1 to 0.10000000149. */
function asWritten(value: number): number {
  for (let digits = 1; digits < 10; digits++) {
    const short = Number(value.toPrecision(digits))
    if (Math.fround(short) === value) return short
  }
  return value
}

function toJson(value: unknown, isFloat32 = false): Json {
  if (value == null || Number.isNaN(value)) return null
  if (typeof value === 'bigint')
    return Number.isSafeInteger(Number(value)) ? Number(value) : `${value}`
  if (typeof value === 'number')
    return !Number.isFinite(value) ? `${value}` : isFloat32 ? asWritten(value) : value
  if (typeof value !== 'object') return value as Json
  if (value instanceof Date) return value.toJSON()
  if (value instanceof Uint8Array) {
    const bytes = Buffer.from(value.buffer, value.byteOffset, value.length)
    return isUtf8(bytes) ? bytes.toString() : `data:;base64,${bytes.toString('base64')}`
  }
  if (Symbol.iterator in value)
    return Array.from(value as Iterable<unknown>, (item) => toJson(item, isFloat32))
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [key, toJson(inner, isFloat32)]),
  )
}

/** Reads one row group at a time. Bytes, such as an embedded image, become a data: URI. */
export async function parquetTable(name: string): Promise<Table> {
  const file = await asyncBufferFromFile(name)
  const metadata = await parquetMetadataAsync(file).catch((cause: unknown) => {
    throw new InputError(
      `${path.basename(name)} is not a whole Parquet file (${messageOf(cause)}).`,
    )
  })
  if (metadata.row_groups.some((group) => group.total_byte_size > MAX_ROW_GROUP_BYTES))
    throw new InputError(
      `${path.basename(name)} has a row group above the limit of ${inMegabytes(MAX_ROW_GROUP_BYTES)}. Write it again with a smaller row_group_size.`,
    )
  const columns = metadata.row_groups[0]?.columns.flatMap((each) => each.meta_data ?? []) ?? []
  const narrow = new Set(columns.flatMap((c) => (c.type === 'FLOAT' ? c.path_in_schema[0] : [])))
  const rowOf = (values: object): JsonObject =>
    Object.fromEntries(Object.entries(values).map(([key, v]) => [key, toJson(v, narrow.has(key))]))

  async function* rows(onShare?: OnShare): AsyncGenerator<TableRow> {
    let rowEnd = 0
    for (const { num_rows } of metadata.row_groups) {
      const rowStart = rowEnd
      rowEnd += Number(num_rows)
      const range = { rowStart, rowEnd }
      let group
      try {
        group = await parquetReadObjects({ file, metadata, compressors, utf8: false, ...range })
      } catch (cause) {
        const error = new InputError(`These rows cannot be read (${messageOf(cause)}).`, { cause })
        yield badRow(`rows ${rowStart + 1} to ${rowEnd}`, error)
        continue
      }
      for (const [index, values] of group.entries()) {
        onShare?.((rowStart + index + 1) / Number(metadata.num_rows))
        yield { row: `row ${rowStart + index + 1}`, parse: () => rowOf(values) }
      }
    }
  }
  return { format: 'parquet', rows }
}
