import { readdir, realpath, stat } from 'node:fs/promises'
import path from 'node:path'
import { stageOf } from '../layouts/evolution'
import { recognise, unreadable } from '../recognise'
import { TABLE_FILE } from '../tables/open-table'
import type { TableOptions } from '../tables/table'
import { joinShards, type Candidate, type Errand, type Origin } from './origin'
import { unzip } from './zip'

const MAX_DEPTH = 4
const MAX_FOLDERS = 500
const MAX_OPENED = 200
const GLIMPSED_ROWS = 5

/** Breadth first, so the likeliest come first. Links to folders are not followed. */
async function search(root: string, options: TableOptions) {
  const found = { known: [] as Candidate[], unknown: [] as Candidate[], zips: [] as string[] }
  const candidate = (file: string, format: string) => {
    const name = path.relative(root, file).replaceAll(path.sep, '/') || path.basename(root)
    return { name, format, files: [file] }
  }
  const folders = [{ folder: root, depth: 0 }]
  let opened = 0
  for (const { folder, depth } of folders) {
    const whole = await recognise(folder, GLIMPSED_ROWS, options).catch(() => null)
    if (whole?.importer) {
      found.known.push(candidate(folder, whole.format))
      continue
    }
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => [])
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const file = path.join(folder, entry.name)
      if (/^(\.|__MACOSX$|node_modules$)/.test(entry.name)) continue
      if (entry.isDirectory() && depth < MAX_DEPTH && folders.length < MAX_FOLDERS)
        folders.push({ folder: file, depth: depth + 1 })
      if (!entry.isFile()) continue
      if (/\.zip$/i.test(file)) found.zips.push(file)
      // A shard is listed unopened, so that none of a long series is ever left out.
      else if (
        /\.parquet$/i.test(file) ||
        (/-\d+-of-\d+/.test(entry.name) && TABLE_FILE.test(file))
      )
        found.known.push(candidate(file, path.extname(file).slice(1).toLowerCase()))
      else if (TABLE_FILE.test(file) && opened++ < MAX_OPENED) {
        const seen = await recognise(file, GLIMPSED_ROWS, options).catch(() => null)
        const stage = stageOf(seen?.glimpse.head ?? [])
        const list = seen?.importer ? found.known : found.unknown
        list.push({ ...candidate(file, seen?.format ?? 'unreadable'), stage })
      }
    }
  }
  return found
}

async function folderOrigin(folder: string, options: TableOptions) {
  const root = await realpath(folder)
  const { known, unknown, zips } = await search(root, options)
  return { root, candidates: joinShards(known.length > 0 ? known : unknown), zips }
}

/** A file, a folder or a zip on this machine. */
export async function localOrigin(
  given: string,
  options: TableOptions,
  errand: Errand,
): Promise<Origin> {
  const about = await stat(given).catch((cause: unknown) => unreadable(given, cause))
  const unpacked = async (zip: string) => folderOrigin(await unzip(zip, errand), options)
  if (about.isDirectory()) {
    const origin = await folderOrigin(given, options)
    // An upload of one zip is such a folder.
    const isWrapper = origin.candidates.length === 0 && origin.zips.length === 1
    return isWrapper ? unpacked(origin.zips[0]!) : origin
  }
  if (/\.zip$/i.test(given)) return unpacked(given)
  const [root, name] = [await realpath(path.dirname(given)), path.basename(given)]
  const format = path.extname(name).slice(1).toLowerCase()
  return { root, candidates: [{ name, format, files: [path.join(root, name)] }] }
}
