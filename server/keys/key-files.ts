import { existsSync } from 'node:fs'
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises'
import path from 'node:path'

/** The endpoint that a key was given for. */
export interface KeyOwner {
  id: string
  baseUrl: string
}

/** Saved API keys. */
export interface KeyStore {
  has(id: string): Promise<boolean>
  read(owner: KeyOwner): Promise<string | undefined>
  write(owner: KeyOwner, key: string): Promise<void>
  remove(id: string): Promise<void>
}

/** Each key is a file in the data folder, for its owner alone. */
export function keyFiles(home: string): KeyStore {
  const fileOf = (id: string) => path.join(home, 'keys', id)
  return {
    has: async (id) => existsSync(fileOf(id)),
    read: async ({ id }) => (existsSync(fileOf(id)) ? readFile(fileOf(id), 'utf8') : undefined),
    async write({ id }, key) {
      await mkdir(path.dirname(fileOf(id)), { recursive: true, mode: 0o700 })
      await writeFile(fileOf(id), key, { mode: 0o600, flush: true })
    },
    remove: (id) => rm(fileOf(id), { force: true }),
  }
}
