import { createHash, randomBytes } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { cp, mkdir, mkdtemp, rename, rm } from 'node:fs/promises'
import os from 'node:os'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import pg from 'pg'
import { tryLock } from '@/server/db/embedded/lock'
import { readMigrations } from '@/server/db/migrate'
import { openDatabase, type Database } from '@/server/db/open'
import { packageRoot } from '@/server/package-files'

const cache = path.join(packageRoot, 'node_modules', '.cache', 'verievol-database')
const remove = (folder: string) => rm(folder, { recursive: true, force: true })

/** A migrated data folder, made once for all test processes: creation takes seconds. */
async function template(): Promise<string> {
  const { dependencies } = JSON.parse(readFileSync(path.join(packageRoot, 'package.json'), 'utf8'))
  const versions = [dependencies['@electric-sql/pglite'], dependencies['graphile-worker']]
  const key = createHash('sha256').update(JSON.stringify([readMigrations(), versions]))
  const folder = path.join(cache, key.digest('hex').slice(0, 16))
  if (existsSync(folder)) return folder

  await mkdir(cache, { recursive: true })
  let unlock
  while (!(unlock = await tryLock(`${folder}.lock`))) await sleep(100)
  try {
    if (!existsSync(folder)) {
      const home = await mkdtemp(`${folder}-`)
      await (await openDatabase({ home })).close()
      await rename(home, folder)
    }
  } finally {
    unlock()
  }
  return folder
}

let made: Promise<string> | undefined

/** A fresh data folder that opens fast. The caller removes it. */
export async function temporaryHome(): Promise<string> {
  const source = await (made ??= template())
  const home = await mkdtemp(path.join(os.tmpdir(), 'verievol-'))
  await cp(source, home, { recursive: true })
  return home
}

/** A new database on the server that TEST_DATABASE_URL names, if that is set. */
export async function temporaryServerDatabase() {
  const server = process.env.TEST_DATABASE_URL
  if (!server) return undefined
  async function administer(sql: string) {
    const client = new pg.Client(server)
    await client.connect()
    await client.query(sql).finally(() => client.end())
  }
  const name = `verievol_test_${randomBytes(8).toString('hex')}`
  await administer(`CREATE DATABASE ${name}`)
  const url = Object.assign(new URL(server), { pathname: `/${name}` }).href
  return { url, drop: () => administer(`DROP DATABASE ${name} WITH (FORCE)`) }
}

/** An empty embedded database, whose close() also removes its folder. */
export async function temporaryDatabase(): Promise<Database & { home: string }> {
  const home = await temporaryHome()
  const database = await openDatabase({ home })
  return { ...database, home, close: () => database.close().finally(() => remove(home)) }
}
