import { readFile, stat } from 'node:fs/promises'
import path from 'node:path'
import { InputError, messageOf } from '@/core/errors'
import type { JsonObject } from '../../records'
import { isEmbedded } from '../image-names'
import type { ImageFinder } from '../images'
import type { Importer, SourceRow } from '../importer'
import { isObject, parseObject } from '../json'
import { inMegabytes, MAX_ROW_BYTES } from '../limits'
import { openTable } from '../tables/open-table'
import { ifSound } from '../tables/table'
import { isRun, layoutOf, traceFiles, type Layout } from './layout'
import { recordOfTrace, traceOfResult } from './record'

async function readTrace(file: string): Promise<JsonObject> {
  if ((await stat(file)).size > MAX_ROW_BYTES)
    throw new InputError(`This trace is larger than the limit of ${inMegabytes(MAX_ROW_BYTES)}.`)
  const bytes = await readFile(file).catch((cause: unknown) => {
    throw new InputError(`This trace cannot be read (${messageOf(cause)}).`, { cause })
  })
  return parseObject(bytes)
}

async function* rowsWithIds(file: string | undefined) {
  // A run that was killed at once leaves an empty file.
  if (!file || (await stat(file)).size === 0) return
  for await (const { row: line, parse } of (await openTable(file, {})).rows()) {
    const row = ifSound(parse)
    yield { line, parse, row, id: typeof row?.sample_id === 'string' ? row.sample_id : undefined }
  }
}

/**
 * The results that have no trace: it was deleted, or a later task with the same id overwrote it.
 * The source writes results in the order of the tasks, so the nth of an id belongs to its nth task.
 */
async function* untracedResults(
  { home, results, tasks }: Layout,
  traced: ReadonlySet<string>,
  images: ImageFinder,
): AsyncGenerator<SourceRow> {
  const untraced = new Map<string, number>()
  for await (const { id } of rowsWithIds(results))
    if (id !== undefined) untraced.set(id, (untraced.get(id) ?? (traced.has(id) ? -1 : 0)) + 1)

  const tasksById = new Map<string, JsonObject[]>()
  for await (const { id, row } of rowsWithIds(tasks))
    if (id !== undefined && row && untraced.get(id))
      tasksById.set(id, [...(tasksById.get(id) ?? []), row])

  for await (const { id = '', line, parse } of rowsWithIds(results)) {
    const left = untraced.get(id)
    if (left === 0) continue
    if (left) untraced.set(id, left - 1)
    const task = tasksById.get(id)?.shift()
    yield {
      row: `${path.relative(home, results ?? '')}:${line}`,
      async record() {
        const result = parse()
        if (!task)
          throw new InputError(`No trace.json or tasks.jsonl holds the question of "${id}".`)
        return recordOfTrace(traceOfResult(result, task), images)
      },
    }
  }
}

/** Above the folder that was given, only what the tasks file there names may be read. */
async function onlyListedIn(tasks: string | undefined, images: ImageFinder): Promise<ImageFinder> {
  const listed = new Set<string>()
  for await (const { row } of rowsWithIds(tasks))
    for (const name of [row?.images].flat())
      if (typeof name === 'string' && !isEmbedded(name)) listed.add(name)
  const allowed = (name: string) => listed.has(name) || isEmbedded(name)
  return {
    async find(names, options) {
      const found = await images.find(names.filter(allowed), options)
      return names.map((name) => (allowed(name) ? (found.shift() ?? null) : null))
    },
  }
}

/** A run of the verifier that was released with the paper. */
export const htvRun: Importer = {
  name: 'htv-run',
  recognises: isRun,
  home: async (given) => (await layoutOf(given)).home,
  async *read(source) {
    const layout = await layoutOf(source)
    const images = layout.reachesUp
      ? await onlyListedIn(layout.tasks, source.images)
      : source.images
    const traced = new Set<string>()
    for await (const file of traceFiles(layout.outputs)) {
      const reading = readTrace(file)
      // Copying can respell a folder, so its name stands in only for the id of a broken trace.
      const task = (await reading.catch(() => null))?.task
      const id = isObject(task) && task.sample_id
      traced.add(typeof id === 'string' ? id : path.relative(layout.outputs, path.dirname(file)))
      yield {
        row: path.relative(layout.home, file),
        record: async () => recordOfTrace(await reading, images),
      }
    }
    yield* untracedResults(layout, traced, images)
  },
}
