import type { ImportRecord, JsonObject } from '../records'
import type { ImageFinder } from './images'
import type { ReadOptions } from './read-options'
import type { TableRow } from './tables/table'

/** A file or folder, with enough of it read to tell its format. */
export interface Glimpse {
  path: string
  isFolder: boolean
  /** The first readable rows of a table. */
  head: JsonObject[]
}

export interface Source extends Glimpse {
  /** Each call reads the table from its start. */
  rows(): AsyncIterable<TableRow>
  /** Set where every cell is text, as a spreadsheet saved it. */
  separator?: string
  images: ImageFinder
  options: ReadOptions
  /** Tells the user something about the whole import, once. */
  note(text: string): void
}

export interface SourceRow {
  /** A line number, or other words for the row's place. */
  row: number | string
  /** Deferred, so that several rows load their images at once. A bad row throws an InputError. */
  record(): Promise<ImportRecord>
}

export interface Importer {
  /** Absent where the kind of file says all that there is to say. */
  name?: string
  /** Whether its columns can be mapped by the user. */
  mappable?: boolean
  recognises(glimpse: Glimpse): boolean | Promise<boolean>
  /** The folder that the source is a part of, where that is not simply the one that holds it. */
  home?(glimpse: Glimpse): Promise<string>
  read(source: Source): AsyncIterable<SourceRow>
}

/** The rows of a format that has one record in each. */
export async function* recordsOf(
  rows: AsyncIterable<TableRow>,
  toRecord: (row: JsonObject) => Promise<ImportRecord>,
  maxNesting?: number,
): AsyncGenerator<SourceRow> {
  for await (const { row, parse } of rows)
    yield { row, record: async () => toRecord(parse(maxNesting)) }
}
