import { readFile, stat } from 'node:fs/promises'
import path from 'node:path'
import { InputError, messageOf } from '@/core/errors'
import type { JsonObject } from '../../records'
import type { ImageFinder } from '../images'
import type { Importer, SourceRow } from '../importer'
import { parseObject } from '../json'
import { parseIfSound, readJsonLines } from '../json-lines'
import { inMegabytes, MAX_ROW_BYTES } from '../limits'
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

/** The folder that the source gives an id's trace, under the output folder. */
const folderOfId = (id: string) => path.join('.', id.normalize(), '.')

async function* rowsWithIds(file: string | undefined) {
  if (!file) return
  for await (const line of readJsonLines(file)) {
    const row = parseIfSound(line)
    yield { ...line, row, id: typeof row?.sample_id === 'string' ? row.sample_id : undefined }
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
    if (id !== undefined)
      untraced.set(id, (untraced.get(id) ?? (traced.has(folderOfId(id)) ? -1 : 0)) + 1)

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

/** A run of the verifier that was released with the paper. */
export const htvRun: Importer = {
  name: 'htv-run',
  recognises: isRun,
  home: async (given) => (await layoutOf(given)).home,
  async *read(source) {
    const layout = await layoutOf(source)
    const traced = new Set<string>()
    for await (const file of traceFiles(layout.outputs)) {
      traced.add(folderOfId(path.relative(layout.outputs, path.dirname(file))))
      yield {
        row: path.relative(layout.home, file),
        record: async () => recordOfTrace(await readTrace(file), source.images),
      }
    }
    yield* untracedResults(layout, traced, source.images)
  },
}
