import type { ImportRecord, JsonObject } from '../records'
import type { ImageFinder } from './images'

/** A file or folder, with enough of it read to tell its format. */
export interface Glimpse {
  path: string
  isFolder: boolean
  /** The first readable rows of a file. */
  head: JsonObject[]
}

export interface Source extends Glimpse {
  images: ImageFinder
  /** Field to column, as the user gave it. */
  map: Record<string, string>
}

export interface SourceRow {
  /** A line number, or the name of the row's file. */
  row: number | string
  /** Deferred, so that several rows load their images at once. A bad row throws an InputError. */
  record(): Promise<ImportRecord>
}

export interface Importer {
  name: string
  /** Whether its columns can be mapped by the user. */
  mappable?: boolean
  recognises(glimpse: Glimpse): boolean | Promise<boolean>
  /** The folder that the source is a part of, where that is not simply the one that holds it. */
  home?(glimpse: Glimpse): Promise<string>
  read(source: Source): AsyncIterable<SourceRow>
}
