import { lstat, readdir } from 'node:fs/promises'
import path from 'node:path'
import type { JsonObject } from '../../records'
import type { Glimpse } from '../importer'
import { readJsonLines } from '../json-lines'
import { readHead } from '../tables/table'

const TRACE = 'trace.json'
/** Slashes in an id nest its folder. */
const MAX_ID_DEPTH = 32
/** How many folders to open when asking whether one holds traces. */
const MAX_PROBES = 50

const about = (file: string) => lstat(file).catch(() => null)
const isFile = async (file: string) => (await about(file))?.isFile() ?? false
const isFolder = async (file: string) => (await about(file))?.isDirectory() ?? false

async function firstFile(files: string[]): Promise<string | undefined> {
  for (const file of files) if (await isFile(file)) return file
}

const isResult = (row?: JsonObject): boolean =>
  row !== undefined && 'sample_id' in row && 'deterministic_checks' in row

/** Every trace.json under a folder, in the order of their paths. Links are not followed. */
export async function* traceFiles(
  folder: string,
  depth = MAX_ID_DEPTH,
  budget = { folders: Infinity },
): AsyncGenerator<string> {
  if (budget.folders-- <= 0) return
  const entries = await readdir(folder, { withFileTypes: true })
  const holdsTrace = entries.some((entry) => entry.name === TRACE && entry.isFile())
  if (holdsTrace) yield path.join(folder, TRACE)
  if (depth === 0) return
  const inner = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name)
  for (const name of inner.sort()) yield* traceFiles(path.join(folder, name), depth - 1, budget)
}

/** The parts of a run, as far as they are there. */
export interface Layout {
  /** The folder that the verifier ran in, or the nearest that we know. */
  home: string
  /** Only the output folder was given, and `home` is the one above it. */
  reachesUp: boolean
  outputs: string
  results?: string
  tasks?: string
}

/** From the run's folder, its output folder or its results file. */
export async function layoutOf(given: Glimpse): Promise<Layout> {
  const folder = path.resolve(given.isFolder ? given.path : path.dirname(given.path))
  const usual = path.join(folder, 'outputs')
  const outputs = (await isFolder(usual)) ? usual : folder
  const results = given.isFolder
    ? await firstFile([outputs, folder].map((place) => path.join(place, 'results.jsonl')))
    : given.path
  // An output folder stands for its run, whose tasks and images lie beside it.
  const homes = outputs === folder ? [folder, path.dirname(folder)] : [folder]
  const tasks = await firstFile(homes.map((place) => path.join(place, 'tasks.jsonl')))
  const home = tasks ? path.dirname(tasks) : folder
  return { home, reachesUp: home !== folder, outputs, results, tasks }
}

export async function isRun(given: Glimpse): Promise<boolean> {
  if (!given.isFolder) return isResult(given.head[0])
  const { outputs, results } = await layoutOf(given)
  // In a folder of another name, deeper traces may belong to several runs.
  const depth = path.basename(outputs) === 'outputs' ? MAX_ID_DEPTH : 1
  try {
    if (results && isResult((await readHead(readJsonLines(results), 5))[0])) return true
    return !(await traceFiles(outputs, depth, { folders: MAX_PROBES }).next()).done
  } catch {
    return false
  }
}
