import { isInputError } from '@/core/errors'
import type { JsonObject } from '../../records'
import type { ReadOptions } from '../read-options'

export interface TableRow {
  /** A line number, or words for the place where lines mean nothing. */
  row: number | string
  /** Throws an InputError when the row is bad. */
  parse(maxNesting?: number): JsonObject
}

/** Told how much has been read, from 0 to 1. */
export type OnShare = (share: number) => void

/** The rows of a file, whatever they mean. */
export interface Table {
  format: string
  /** Set where every cell is text, as a spreadsheet saved it. */
  separator?: string
  rows(onShare?: OnShare): AsyncIterable<TableRow>
}

export type TableOptions = Partial<Pick<ReadOptions, 'map' | 'encoding'>>

export const badRow = (row: TableRow['row'], error: Error): TableRow => ({
  row,
  parse() {
    throw error
  },
})

/** Undefined for bad input, for callers that only look ahead: the import itself reports it. */
export function ifSound<Value>(read: () => Value): Value | undefined {
  try {
    return read()
  } catch (error) {
    if (!isInputError(error)) throw error
  }
}

const HEAD_LENGTH = 2 ** 25

/** The readable ones among a table's first rows. */
export async function readHead(
  rows: AsyncIterable<Pick<TableRow, 'parse'>>,
  count: number,
): Promise<JsonObject[]> {
  const head: JsonObject[] = []
  let length = 0
  for await (const { parse } of rows) {
    const row = ifSound(parse)
    if (row) head.push(row)
    length += JSON.stringify(row ?? '').length
    if (--count <= 0 || length > HEAD_LENGTH) break
  }
  return head
}
