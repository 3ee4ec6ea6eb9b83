// Copies of the database's files, taken while it is in use. As in PostgreSQL's own base backup, the
// log is copied last, and replaying it mends the pages that changed meanwhile.
import { constants, existsSync } from 'node:fs'
import {
  copyFile,
  mkdir,
  open,
  readdir,
  readFile,
  rename,
  rm,
  stat,
  statfs,
} from 'node:fs/promises'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf } from '@/core/errors'
import { engineFiles } from './folder'
import { tryLock } from './lock'

type Kind = 'daily' | 'before-migration'
type Checkpoint = () => Promise<unknown>

const KEPT_OF_A_KIND = 2
const HOUR_MS = 3_600_000
/** An engine that serves only a short command copies nothing. */
const FIRST_COPY_MS = 60_000

const remove = (folder: string) => rm(folder, { recursive: true, force: true })

/** PostgreSQL deletes files as it works. */
function unlessGone(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error
}

/** Oldest first. */
async function copiesOf(home: string, kind: Kind): Promise<string[]> {
  const { copies } = engineFiles(home)
  const names = existsSync(copies) ? await readdir(copies) : []
  return names
    .filter((name) => name.startsWith(`${kind}-`))
    .sort()
    .map((name) => path.join(copies, name))
}

async function copyFolder(from: string, to: string): Promise<void> {
  await mkdir(to, { recursive: true, mode: 0o700 })
  const entries = await readdir(from, { withFileTypes: true })
  for (const entry of entries.sort((a, b) => +(a.name === 'pg_wal') - +(b.name === 'pg_wal'))) {
    const [source, target] = [path.join(from, entry.name), path.join(to, entry.name)]
    if (entry.isDirectory()) await copyFolder(source, target).catch(unlessGone)
    else await copySynced(source, target).catch(unlessGone)
  }
}

async function copySynced(source: string, target: string): Promise<void> {
  await copyFile(source, target, constants.COPYFILE_FICLONE)
  const file = await open(target, 'r+')
  await file.sync().finally(() => file.close())
}

/** A copy must never be what fills the disk. */
async function checkRoom(data: string): Promise<void> {
  let bytes = 0
  for (const file of await readdir(data, { recursive: true })) {
    bytes += (await stat(path.join(data, file)).catch(unlessGone))?.size ?? 0
  }
  const { bavail, bsize } = await statfs(data)
  const needed = 1.5 * bytes
  if (bavail * bsize < needed)
    throw new Error(`it needs ${Math.ceil(needed / 1e6)} MB of free disk.`)
}

export async function copyDatabase(
  home: string,
  kind: Kind,
  checkpoint: Checkpoint,
): Promise<void> {
  const { data, copies } = engineFiles(home)
  const partial = path.join(copies, 'partial')
  const control = () => readFile(path.join(data, 'global', 'pg_control'))
  await mkdir(copies, { recursive: true, mode: 0o700 })
  let unlock
  while (!(unlock = await tryLock(`${partial}.lock`))) await sleep(100)
  try {
    // A checkpoint meanwhile may have dropped log that the copy needs.
    for (let isWhole = false; !isWhole;) {
      await remove(partial)
      await checkRoom(data)
      await checkpoint()
      const before = await control()
      await copyFolder(data, partial)
      isWhole = before.equals(await control())
    }
    const time = new Date().toISOString().replaceAll(':', '-')
    await rename(partial, path.join(copies, `${kind}-${time}`))
    for (const old of (await copiesOf(home, kind)).slice(0, -KEPT_OF_A_KIND)) await remove(old)
  } finally {
    await remove(partial).finally(unlock)
  }
}

/** Gives a function that makes a copy whenever the last is a day old. It looks once an hour. */
export function dailyCopies(home: string, checkpoint: Checkpoint): () => Promise<void> {
  let next = Date.now() + FIRST_COPY_MS
  return async () => {
    if (Date.now() < next) return
    next = Date.now() + HOUR_MS
    try {
      const last = (await copiesOf(home, 'daily')).at(-1)
      if (last && Date.now() - (await stat(last)).mtimeMs < 24 * HOUR_MS) return
      await copyDatabase(home, 'daily', checkpoint)
    } catch (error) {
      console.error(`The daily copy of the database failed: ${messageOf(error)}`)
    }
  }
}
