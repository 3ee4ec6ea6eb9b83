import { realpath } from 'node:fs/promises'
import path from 'node:path'
import { InputError, messageOf } from '@/core/errors'
import type { ImageStore } from '@/server/images/store'
import type { JsonObject } from '../records'
import { imageFinder, isInside } from './images'
import type { SourceRow } from './importer'
import { seedTable } from './layouts/seed-rows'
import type { Hub } from './origins/hub'
import { localOrigin } from './origins/local'
import type { Candidate, Errand, Origin } from './origins/origin'
import type { ReadOptions } from './read-options'
import { recognise, type Recognised } from './recognise'
import { openTable } from './tables/open-table'
import type { OnShare, TableRow } from './tables/table'

/** Enough to see every column, and how answers name their options. */
const HEAD_ROWS = 200
const LISTED_SOURCES = 40

export const isHubName = (given: string): boolean => /^(?:hf:|https?:\/\/)/i.test(given)

/** Finds what can be imported from a file, a folder, a zip or a Hub dataset. */
export async function openOrigin(
  given: string,
  options: ReadOptions,
  errand: Errand & { hub: Hub },
): Promise<Origin> {
  // The HTTP client is slow to load, and most imports need none.
  const origin = isHubName(given)
    ? await (await import('./origins/hub')).hubOrigin(given, errand.hub, errand)
    : await localOrigin(given, options, errand)
  if (origin.candidates.length > 0) return origin
  throw new InputError(
    'Nothing here can be imported: there is no JSON, JSON Lines, CSV, TSV or Parquet file, no verifier run and no VeriEvol export.',
  )
}

/** Each stage of the evolution scripts repeats the one before, so the furthest stands for all. */
export function furthestStage(candidates: readonly Candidate[]): Candidate | undefined {
  const [first, second] = candidates.toSorted((a, b) => (b.stage ?? 0) - (a.stage ?? 0))
  return (first?.stage ?? 0) > (second?.stage ?? Infinity) ? first : undefined
}

function choose(
  { candidates }: Origin,
  wanted: string | undefined,
  note: Reading['note'],
): Candidate {
  const fitting = candidates.filter(({ name }) => name.includes(wanted ?? ''))
  const chosen = fitting.length === 1 ? fitting[0] : fitting.find(({ name }) => name === wanted)
  if (chosen) return chosen
  const furthest = wanted === undefined && furthestStage(candidates)
  if (furthest) {
    note(
      `${furthest.name} was read, as the furthest evolution stage here. --source picks another file.`,
    )
    return furthest
  }
  const list = (fitting.length > 0 ? fitting : candidates)
    .slice(0, LISTED_SOURCES)
    .map(({ name, format }) => `\n  ${name} (${format})`)
  const problem =
    fitting.length > 0 ? 'There are several sources' : `No source is named "${wanted}"`
  throw new InputError(`${problem}. Choose one with --source:${list.join('')}`)
}

/** Says why a table has no readable row. */
async function refuseEmpty({ glimpse, table }: Recognised): Promise<never> {
  const name = path.basename(glimpse.path)
  for await (const { row, parse } of table?.rows() ?? []) {
    try {
      parse()
    } catch (cause) {
      throw new InputError(`${name} cannot be read. At ${placeOf(row)}: ${messageOf(cause)}`, {
        cause,
      })
    }
  }
  throw new InputError(`${name} has no rows.`)
}

export const placeOf = (row: number | string): string =>
  typeof row === 'number' ? `line ${row}` : row

export interface Reading {
  options: ReadOptions
  store: ImageStore
  signal?: AbortSignal
  note(text: string): void
  onShare?: OnShare
}

export interface OpenSource {
  format: string
  /** The first rows of a table whose columns the user may map. */
  mappable?: JsonObject[]
  rows: AsyncIterable<SourceRow>
}

/** Recognises one of an origin's sources, and reads it row by row. */
export async function openSource(origin: Origin, reading: Reading): Promise<OpenSource> {
  const { store, signal, note, onShare } = reading
  const options = { ...reading.options, licence: reading.options.licence || origin.licence }
  const { files } = choose(origin, options.source, note)
  await origin.bring?.(files[0]!)
  const first = await recognise(files[0]!, HEAD_ROWS, options)
  const { glimpse, table, format, importer = seedTable } = first
  if (!first.importer && glimpse.head.length === 0) await refuseEmpty(first)
  if (!importer.mappable && Object.keys(options.map).length > 0)
    throw new InputError(`The columns of the ${format} format are fixed, so it takes no map.`)

  let readings = 0
  async function* rows(): AsyncGenerator<TableRow> {
    // An importer may look through the table again, which is no progress.
    const isMain = readings++ === 0
    for (const [index, file] of files.entries()) {
      await origin.bring?.(file)
      const shard = index === 0 ? table : await openTable(file, options)
      const each = shard?.rows((share) => isMain && onShare?.((index + share) / files.length)) ?? []
      if (files.length === 1) yield* each
      else
        for await (const { row, parse } of each)
          yield { row: `${path.basename(file)}, ${placeOf(row)}`, parse }
      if (isMain && index > 0) await origin.drop?.(file)
    }
  }

  const holder = glimpse.isFolder ? glimpse.path : path.dirname(glimpse.path)
  const folder = await realpath((await importer.home?.(glimpse)) ?? holder)
  const remote = options.fetchImages && (await import('./origins/remote-images'))
  const images = imageFinder({
    root: isInside(origin.root, folder) ? origin.root : folder,
    folder,
    store,
    bring: origin.bring,
    download: remote ? remote.imageDownloader({ ...options, signal, note }) : undefined,
  })
  const source = { ...glimpse, rows, separator: table?.separator, images, options, note }
  return {
    format,
    mappable: importer.mappable ? glimpse.head : undefined,
    rows: importer.read(source),
  }
}
