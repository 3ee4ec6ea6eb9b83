import { stat } from 'node:fs/promises'
import { InputError, isInputError, messageOf } from '@/core/errors'
import { htvRun } from './htv/run'
import type { Glimpse, Importer } from './importer'
import { evolution } from './layouts/evolution'
import { seedTable } from './layouts/seed-rows'
import { ownSeeds } from './own-seeds'
import { ownTraces } from './own-traces'
import { openTable } from './tables/open-table'
import { problemFolders } from './tables/problem-folders'
import { readHead, type Table, type TableOptions } from './tables/table'

/** The most particular first. */
const importers: readonly Importer[] = [htvRun, ownTraces, ownSeeds, evolution, seedTable]

export interface Recognised {
  glimpse: Glimpse
  table: Table | null
  /** Undefined where no importer knows it, though a table may only need its columns named. */
  importer?: Importer
  format: string
}

export function unreadable(file: string, cause: unknown): never {
  if (isInputError(cause)) throw cause
  const absent = (cause as NodeJS.ErrnoException).code === 'ENOENT'
  const problem = absent ? 'does not exist' : `cannot be read: ${messageOf(cause)}`
  const hint =
    absent && /^\w[\w.-]*\/[\w-]+$/.test(file) ? ` A Hub dataset is written hf:${file}.` : ''
  throw new InputError(`${file} ${problem}.${hint}`, { cause })
}

async function look(file: string, rows: number, options: TableOptions) {
  const about = await stat(file)
  const isFolder = about.isDirectory()
  if (!isFolder && !about.isFile()) throw new Error('it is neither a file nor a folder')
  const table = await (isFolder ? problemFolders(file) : openTable(file, options))
  const head = table ? await readHead(table.rows(), rows) : []
  return { glimpse: { path: file, isFolder, head }, table }
}

/** Tells what a file or folder is, from its first rows. */
export async function recognise(
  file: string,
  rows: number,
  options: TableOptions,
): Promise<Recognised> {
  const seen = await look(file, rows, options).catch((cause: unknown) => unreadable(file, cause))
  const format = seen.table?.format ?? 'folder'
  for (const importer of importers)
    if (await importer.recognises(seen.glimpse))
      return { ...seen, importer, format: importer.name ?? format }
  return { ...seen, format }
}
