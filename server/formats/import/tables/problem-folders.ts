import { readdir, readFile, stat } from 'node:fs/promises'
import path from 'node:path'
import { InputError, messageOf } from '@/core/errors'
import type { JsonObject } from '../../records'
import { hasId, hasQuestions, IMAGE_FILE } from '../columns'
import { parseObject } from '../json'
import type { OnShare, Table, TableRow } from './table'

const MAX_PROBLEM_BYTES = 2 ** 20
const MAX_PROBLEM_FILES = 200
const PROBED_FOLDERS = 3
const inOrder = new Intl.Collator('en', { numeric: true }).compare

async function namesIn(folder: string, kind: 'isFile' | 'isDirectory'): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => [])
  const shown = entries.filter((entry) => entry[kind]() && !/^(\.|__MACOSX$)/.test(entry.name))
  // A folder with this many files is a store of images, not one problem.
  if (kind === 'isFile' && shown.length > MAX_PROBLEM_FILES) return []
  return shown.map(({ name }) => name).sort(inOrder)
}

async function readProblem(file: string): Promise<JsonObject> {
  if ((await stat(file)).size > MAX_PROBLEM_BYTES)
    throw new Error('It is too large for one problem.')
  return parseObject(await readFile(file))
}

/** Of `a.png` and `a_labelled.png`, the second is a variant of the first, not another figure. */
function figuresAmong(files: readonly string[]): string[] {
  const images = files.filter((name) => IMAGE_FILE.test(name))
  const stems = images.map((name) => `${path.parse(name).name}_`)
  return images.filter((name) => !stems.some((stem) => name.startsWith(stem)))
}

/** The name of the file that states the problem, where this folder holds one with its figure. */
async function problemFileIn(folder: string): Promise<string | undefined> {
  const files = await namesIn(folder, 'isFile')
  if (figuresAmong(files).length === 0) return
  for (const name of files.filter((name) => /\.json$/i.test(name)).slice(0, 5)) {
    const problem = await readProblem(path.join(folder, name)).catch(() => null)
    if (problem && hasQuestions([problem])) return name
  }
}

/** A folder with one subfolder for each problem, read as a table. Null for any other folder. */
export async function problemFolders(top: string): Promise<Table | null> {
  const folders = await namesIn(top, 'isDirectory')
  let found: string | undefined
  for (const folder of folders.slice(0, PROBED_FOLDERS))
    found ??= await problemFileIn(path.join(top, folder))
  if (!found) return null
  const usual = found

  async function* rows(onShare?: OnShare): AsyncGenerator<TableRow> {
    for (const [index, folder] of folders.entries()) {
      onShare?.(index / folders.length)
      const inside = path.join(top, folder)
      const files = await namesIn(inside, 'isFile')
      const name = files.includes(usual) ? usual : await problemFileIn(inside)
      const problem = name
        ? await readProblem(path.join(inside, name)).catch(messageOf)
        : `This folder has no ${usual}.`
      function parse(): JsonObject {
        if (typeof problem === 'string') throw new InputError(problem)
        const figures = figuresAmong(files)
        const named = figures.filter((file) => JSON.stringify(problem).includes(`${file}"`))
        const images = (named.length > 0 ? named : figures).map((file) => `${folder}/${file}`)
        return { ...(!hasId(problem) && { id: folder }), ...problem, images }
      }
      yield { row: name ? `${folder}/${name}` : folder, parse }
    }
  }
  return { format: 'problem-folders', rows }
}
