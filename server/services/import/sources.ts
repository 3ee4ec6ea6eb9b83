import { homedir } from 'node:os'
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { z } from 'zod'
import { datasetNameSchema } from '@/core/dataset-name'
import { InputError, isInputError, messageOf } from '@/core/errors'
import { readOptionsSchema } from '@/server/formats/import/read-options'
import { furthestStage, isHubName, placeOf } from '@/server/formats/import/sources'
import type { Workbench } from '@/server/workbench'
import { importPath, type ImportProgress } from './import'
import { withOrigin } from './origin'
import { previewImport } from './preview'
import { uploadFolder } from './uploads'

const REPORT_MS = 200
const LISTED_SKIPS = 200

/** Where a browser's import reads from. Its upload also keeps what is unpacked or downloaded. */
export const originSchema = z.object({
  upload: z.uuid(),
  /** A path on this machine or a Hub dataset, in place of uploaded files. */
  path: z.string().trim().min(1).optional(),
})
type Origin = z.infer<typeof originSchema>

export const previewRequestSchema = readOptionsSchema.extend({ origin: originSchema })
export const importRequestSchema = previewRequestSchema.extend({
  dataset: datasetNameSchema,
  limit: z.int().positive().optional(),
})

/** As people paste a path: perhaps in quotes, perhaps from `~`. */
function typedPath(typed: string): string {
  const text = typed.replace(/^(["'])(.*)\1$/, '$2')
  return isHubName(text) ? text : path.resolve(text.replace(/^~(?=$|[/\\])/, homedir))
}

const requestFor = async (wb: Workbench, { upload, path }: Origin) => ({
  path: path ? typedPath(path) : await uploadFolder(wb, upload),
  keepIn: upload,
})

/** The Hub's being out of reach is no fault of this server, and the user must hear the cause. */
function asRefusal(error: unknown): never {
  const isFault = error instanceof Error && error.name === 'Fault'
  throw isFault && !isInputError(error) ? new InputError(messageOf(error), { cause: error }) : error
}

export async function listSources(wb: Workbench, origin: Origin, signal?: AbortSignal) {
  return withOrigin(wb, { ...(await requestFor(wb, origin)), signal }, ({ candidates }) => {
    const first = furthestStage(candidates)
    return [...new Set([first ?? [], candidates].flat())].map(({ name, format }) => ({
      name,
      format,
    }))
  }).catch(asRefusal)
}

export async function previewSource(
  wb: Workbench,
  { origin, ...options }: z.infer<typeof previewRequestSchema>,
  signal?: AbortSignal,
) {
  return previewImport(wb, { ...options, ...(await requestFor(wb, origin)), signal }).catch(
    asRefusal,
  )
}

/** The imports that are running, by their upload. */
const running = new Map<string, AbortController>()

export const cancelImport = (upload: string): void => running.get(upload)?.abort()

/** Yields progress, and last the report. The import goes on if its watcher leaves. */
export async function* importSource(
  wb: Workbench,
  { origin, ...options }: z.infer<typeof importRequestSchema>,
) {
  const request = { ...options, ...(await requestFor(wb, origin)) }
  if (running.has(origin.upload)) throw new InputError('These files are being imported already.')
  const stop = new AbortController()
  running.set(origin.upload, stop)

  let progress: ImportProgress = { rows: 0 }
  const onProgress = (now: ImportProgress) => void (progress = now)
  const finished = importPath(wb, { ...request, signal: stop.signal, onProgress })
    .catch(asRefusal)
    .finally(() => running.delete(origin.upload))
  let counts
  while (!(counts = await Promise.race([finished, setTimeout(REPORT_MS)])))
    yield { progress, report: null }
  const skips = counts.skipped
    .slice(0, LISTED_SKIPS)
    .map(({ row, reason }) => ({ place: placeOf(row), reason }))
  const { dataset } = options
  yield { progress, report: { ...counts, dataset, skipped: counts.skipped.length, skips } }
}
