import { randomUUID } from 'node:crypto'
import { access, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { messageOf } from '@/core/errors'
import { StoreUnavailable } from './errors'
import type { Files } from './files'

/** @param landmark a file without which the folder is the bare mount point of a share that has gone */
export function folderFiles(folder: string, landmark?: string): Files {
  const place = `the folder ${folder}`
  function fail(cause: unknown): never {
    throw new StoreUnavailable(`The images in ${place} are out of reach: ${messageOf(cause)}`, {
      cause,
    })
  }
  const checkMounted = () => landmark && access(path.join(folder, landmark)).catch(fail)
  async function absent(error: NodeJS.ErrnoException): Promise<null> {
    if (error.code !== 'ENOENT') fail(error)
    await checkMounted()
    return null
  }

  return {
    place,
    has: async (name) => (await access(path.join(folder, name)).catch(absent)) !== null,
    read: (name) => readFile(path.join(folder, name)).catch(absent),
    async write(name, bytes) {
      await checkMounted()
      const file = path.join(folder, name)
      const partial = `${file}.${randomUUID()}`
      try {
        await mkdir(path.dirname(file), { recursive: true })
        await writeFile(partial, bytes, { flush: true })
        await rename(partial, file)
      } catch (cause) {
        await rm(partial, { force: true }).catch(() => {})
        fail(cause)
      }
    },
  }
}
