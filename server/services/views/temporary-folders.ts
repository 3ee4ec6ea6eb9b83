import { randomUUID } from 'node:crypto'
import { mkdir, readdir, rm, stat, utimes } from 'node:fs/promises'
import path from 'node:path'
import { z } from 'zod'
import { InputError } from '@/core/errors'
import type { Workbench } from '@/server/workbench'

const KEPT_MS = 6 * 60 * 60 * 1000

/** Folders in the data folder for files on their way in or out, each named by a UUID. */
export function temporaryFolders(
  { env }: Pick<Workbench, 'env'>,
  kind: 'upload' | 'download' | 'draft',
) {
  const root = path.join(env.home, 'temporary', kind)
  const folderOf = (id: string) => path.join(root, z.uuid().parse(id))
  const remove = (folder: string) => rm(folder, { recursive: true, force: true, maxRetries: 3 })

  /** Nothing says when a download is over, or that a browser was closed halfway. */
  async function sweep() {
    for (const name of await readdir(root)) {
      const found = await stat(path.join(root, name)).catch(() => null)
      if (found && Date.now() - found.mtimeMs > KEPT_MS) await remove(path.join(root, name))
    }
  }

  return {
    async create() {
      const id = randomUUID()
      await mkdir(folderOf(id), { recursive: true })
      await sweep()
      return { id, folder: folderOf(id) }
    },
    /** The folder's path. Using a folder keeps it for six hours more. */
    async open(id: string): Promise<string> {
      const [folder, now] = [folderOf(id), new Date()]
      await utimes(folder, now, now).catch((cause: unknown) => {
        const elsewhere = env.databaseUrl
          ? ' If several machines serve the app, the load balancer must keep each browser on one.'
          : ''
        throw new InputError(`This ${kind} is no longer here. Start it again.${elsewhere}`, {
          cause,
        })
      })
      return folder
    },
    remove: (id: string) => remove(folderOf(id)),
  }
}
