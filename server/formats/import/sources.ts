import { readdir, realpath, stat } from 'node:fs/promises'
import path from 'node:path'
import { InputError, messageOf } from '@/core/errors'
import type { ImageStore } from '@/server/images/store'
import { htvRun } from './htv/run'
import { imageFinder, isInside } from './images'
import type { Glimpse, Importer, SourceRow } from './importer'
import { readHead, readJsonLines } from './json-lines'
import { ownSeeds } from './own-seeds'
import { ownTraces } from './own-traces'
import { jsonlSeeds } from './seed-rows'

/** The most particular first. */
const importers: readonly Importer[] = [htvRun, ownTraces, ownSeeds, jsonlSeeds]

const MAX_DEPTH = 4
const MAX_FOLDERS = 500
const MAX_FILES = 200
/** Enough to see every column, and how answers name their options. */
const HEAD_LINES = 200

interface Candidate {
  glimpse: Glimpse
  importer: Importer
}

async function recognise(glimpse: Glimpse): Promise<Candidate | null> {
  for (const importer of importers)
    if (await importer.recognises(glimpse)) return { glimpse, importer }
  return null
}

async function look(file: string, lines: number): Promise<Glimpse> {
  try {
    const about = await stat(file)
    const isFolder = about.isDirectory()
    if (!isFolder && !about.isFile()) throw new Error('it is neither a file nor a folder')
    return { path: file, isFolder, head: isFolder ? [] : await readHead(file, lines) }
  } catch (cause) {
    const absent = (cause as NodeJS.ErrnoException).code === 'ENOENT'
    const problem = absent ? 'does not exist' : `cannot be read: ${messageOf(cause)}`
    throw new InputError(`${file} ${problem}.`, { cause })
  }
}

/** Breadth first, so the likeliest come first. Links are not followed. */
async function candidatesIn(top: string): Promise<Candidate[]> {
  const known: Candidate[] = []
  const needMapping: Candidate[] = []
  const folders = [{ folder: top, depth: 0 }]
  let files = 0
  for (const { folder, depth } of folders) {
    const whole = await recognise({ path: folder, isFolder: true, head: [] })
    if (whole) {
      known.push(whole)
      continue
    }
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => [])
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const inner = path.join(folder, entry.name)
      if (/^(\.|__MACOSX$|node_modules$)/.test(entry.name)) continue
      if (entry.isDirectory() && depth < MAX_DEPTH && folders.length < MAX_FOLDERS)
        folders.push({ folder: inner, depth: depth + 1 })
      if (!entry.isFile() || !/\.(jsonl|ndjson)$/i.test(entry.name) || files++ >= MAX_FILES)
        continue
      const glimpse = await look(inner, 5).catch(() => null)
      const found = glimpse && (await recognise(glimpse))
      // Only the path is kept, not the rows.
      const place = { path: inner, isFolder: false, head: [] }
      if (found) known.push({ ...found, glimpse: place })
      else if (glimpse) needMapping.push({ glimpse: place, importer: jsonlSeeds })
    }
  }
  return known.length > 0 ? known : needMapping
}

/** What a file is, or what a folder holds that can be imported, likeliest first. */
export async function findImportable(given: string): Promise<{ path: string; format: string }[]> {
  const glimpse = await look(given, 5)
  const found = glimpse.isFolder ? await candidatesIn(given) : [await recognise(glimpse)]
  return found.flatMap((each) =>
    each ? { path: each.glimpse.path, format: each.importer.name } : [],
  )
}

async function onlySourceIn(folder: string): Promise<string> {
  const found = await candidatesIn(folder)
  if (found.length > 1) {
    const choices = found.map(({ glimpse, importer }) => `\n  ${glimpse.path} (${importer.name})`)
    throw new InputError(`${folder} holds several sources. Choose one:${choices.join('')}`)
  }
  if (!found[0])
    throw new InputError(`${folder} holds no .jsonl file, no verifier run and no VeriEvol export.`)
  return found[0].glimpse.path
}

/** Refuses a file that is empty, or that does not begin as JSON Lines do. */
async function checkFirstLine(file: string): Promise<void> {
  const name = path.basename(file)
  for await (const line of readJsonLines(file)) {
    try {
      return void line.parse()
    } catch (cause) {
      throw new InputError(
        `${name} is not JSON Lines, which has one JSON object on each line. Line ${line.line}: ${messageOf(cause)}`,
        { cause },
      )
    }
  }
  throw new InputError(`${name} is empty.`)
}

const folderOf = (glimpse: Glimpse) =>
  glimpse.isFolder ? glimpse.path : path.dirname(glimpse.path)

/** Recognises what was given, and reads it row by row. */
export async function openSource(
  given: string,
  { map, store }: { map: Record<string, string>; store: ImageStore },
): Promise<{ format: string; rows: AsyncIterable<SourceRow> }> {
  const outer = await look(given, HEAD_LINES)
  const glimpse = outer.isFolder ? await look(await onlySourceIn(given), HEAD_LINES) : outer
  const recognised = await recognise(glimpse)
  // In a .json file, a line that happens to parse is a piece of one larger value.
  if (!glimpse.isFolder && (glimpse.head.length === 0 || /\.json$/i.test(glimpse.path)))
    await checkFirstLine(glimpse.path)
  const importer = recognised?.importer ?? jsonlSeeds
  if (!importer.mappable && Object.keys(map).length > 0)
    throw new InputError(
      `The columns of the ${importer.name} format are fixed, so it takes no map.`,
    )

  const home = await realpath((await importer.home?.(glimpse)) ?? folderOf(glimpse))
  const top = await realpath(folderOf(outer))
  const images = imageFinder(isInside(top, home) ? top : home, home, store)
  return { format: importer.name, rows: importer.read({ ...glimpse, images, map }) }
}
