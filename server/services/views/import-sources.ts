import { homedir } from 'node:os'
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { z } from 'zod'
import { datasetNameSchema } from '@/core/dataset-name'
import { InputError } from '@/core/errors'
import type { Workbench } from '@/server/workbench'
import { findImportable, importPath, placeOf } from '../import'
import { uploadFolder } from '../uploads'

const REPORT_MS = 200
const LISTED_SKIPS = 200

/** Where a browser's import reads from: its upload, or a path on this machine. */
export const originSchema = z.union([
  z.object({ upload: z.uuid() }),
  z.object({ path: z.string().trim().min(1) }),
])
type Origin = z.infer<typeof originSchema>

export const importRequestSchema = z.object({
  origin: originSchema,
  /** The `name` of one of the origin's sources. */
  source: z.string(),
  dataset: datasetNameSchema,
  map: z.record(z.string(), z.string()),
})

/** As people paste a path: perhaps in quotes, perhaps from `~`. */
const typedPath = (text: string) =>
  path.resolve(text.replace(/^(["'])(.*)\1$/, '$2').replace(/^~(?=$|[/\\])/, homedir))

async function search(wb: Workbench, origin: Origin) {
  const root = 'upload' in origin ? await uploadFolder(wb, origin.upload) : typedPath(origin.path)
  const found = (await findImportable(root)).map(({ path: file, format }) => ({
    name: path.relative(root, file) || ('upload' in origin ? 'upload' : path.basename(root)),
    file,
    format,
  }))
  // A lone file that is not recognised may only need its columns named, and else the import says why.
  if (!found.length && path.extname(root)) {
    found.push({ name: path.basename(root), file: root, format: 'unrecognised' })
  }
  if (!found.length) {
    throw new InputError(
      'Nothing here can be imported. Choose a .jsonl file of seeds with its images, a run of the paper’s verifier, or a VeriEvol export.',
    )
  }
  return { root, found }
}

export async function listSources(wb: Workbench, origin: Origin) {
  return (await search(wb, origin)).found.map(({ name, format }) => ({ name, format }))
}

/** Yields the rows read so far, and last the report. The import goes on if its watcher leaves. */
export async function* importSource(
  wb: Workbench,
  { origin, source, dataset, map }: z.infer<typeof importRequestSchema>,
) {
  const { root, found } = await search(wb, origin)
  const chosen = found.find(({ name }) => name === source)
  if (!chosen) throw new InputError(`${source} is no longer there. Choose the files again.`)

  let rows = 0
  const finished = importPath(wb, {
    // Given the whole folder, the importer also finds images above the source's own.
    path: found.length === 1 ? root : chosen.file,
    dataset,
    map,
    onProgress: (progress) => void (rows = progress.rows),
  })
  let counts
  while (!(counts = await Promise.race([finished, setTimeout(REPORT_MS)])))
    yield { rows, report: null }
  const skips = counts.skipped
    .slice(0, LISTED_SKIPS)
    .map(({ row, reason }) => ({ place: placeOf(row), reason }))
  yield { rows, report: { ...counts, dataset, skipped: counts.skipped.length, skips } }
}
