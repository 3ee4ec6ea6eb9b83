import type { z } from 'zod'
import { InputError } from '@/core/errors'
import type { Origin } from '@/server/formats/import/origins/origin'
import { readOptionsSchema, type ReadOptions } from '@/server/formats/import/read-options'
import { openOrigin } from '@/server/formats/import/sources'
import type { Workbench } from '@/server/workbench'
import { temporaryFolders } from '../views/temporary-folders'

export type Home = Pick<Workbench, 'env'>

export interface SourceRequest extends z.input<typeof readOptionsSchema> {
  /** A file, a folder, a zip, or `hf:owner/name`. */
  path: string
  /** An upload in which to keep what is unpacked or downloaded, for the next call to use. */
  keepIn?: string
  signal?: AbortSignal
  /** Told of slow work between rows, such as a download. */
  onStep?: (step: string) => void
}

/** Opens what a user gave, and afterwards removes what had to be unpacked or downloaded. */
export async function withOrigin<Result>(
  { env }: Home,
  { path, keepIn, signal, onStep, ...rest }: SourceRequest,
  work: (origin: Origin, options: ReadOptions) => Result | Promise<Result>,
): Promise<Result> {
  const { data: options, error } = readOptionsSchema.safeParse(rest)
  if (error) throw new InputError(error.issues[0]?.message)
  const folders = temporaryFolders({ env }, 'upload')
  let made: ReturnType<typeof folders.create> | undefined
  // Hidden, so that a search of the upload does not find it.
  const scratch = async () =>
    `${await folders.open(keepIn ?? (await (made ??= folders.create())).id)}/.unpacked`
  // A folder that nothing has used for hours is swept away.
  const keepAlive = setInterval(() => (keepIn || made) && scratch().catch(() => {}), 600_000)
  try {
    const hub = { endpoint: env.hubEndpoint, token: env.hubToken }
    return await work(await openOrigin(path, options, { scratch, signal, onStep, hub }), options)
  } finally {
    clearInterval(keepAlive)
    if (made) await folders.remove((await made).id)
  }
}
