import { createReadStream, existsSync } from 'node:fs'
import { mkdir, open, readFile, rename, rm } from 'node:fs/promises'
import path from 'node:path'
import { createInterface } from 'node:readline'
import type { PoolClient } from 'pg'
import { InputError } from '@/core/errors'
import { tryLock } from '@/server/db/embedded/lock'
import { apply, readMigrations, startOver, type Migration } from '@/server/db/migrate'
import { isEmpty, withoutForeignKeys, writeRows, writeSequences } from '@/server/db/tables'
import { unzip, ZIP_LIMITS } from '@/server/formats/import/origins/zip'
import { imagesFolder, type Workbench } from '@/server/workbench'
import {
  contentsOf,
  FORMAT,
  IMAGES,
  imagesIn,
  MANIFEST,
  manifestSchema,
  rowSchema,
  tableFile,
} from './format'
import type { Contents, Manifest, Progress } from './format'

const ANY_SIZE = { ...ZIP_LIMITS, files: Infinity, bytes: Infinity }

const incomplete = (what: string) =>
  new InputError(`The backup lacks some of its ${what}, so nothing was restored.`)

async function readManifest(folder: string, known: Migration[]): Promise<Manifest> {
  const json = await readFile(path.join(folder, MANIFEST), 'utf8')
    .then(JSON.parse)
    .catch(() => null)
  const manifest = manifestSchema.safeParse(json).data
  if (json?.format > FORMAT || manifest?.migrations.some((name, n) => name !== known[n]?.name)) {
    throw new InputError('A newer VeriEvol Workbench made this backup. Restore it with that one.')
  }
  if (!manifest) throw new InputError('This zip is not a backup that `verievol backup` made.')
  return manifest
}

/** Begins a transaction in which the database stays empty. */
async function beginIfEmpty(client: PoolClient): Promise<void> {
  await client.query('BEGIN; SET LOCAL statement_timeout = 0')
  if (await isEmpty(client)) return
  throw new InputError(
    'The database holds data, and a restore never overwrites any. Name a new data folder in VERIEVOL_HOME, or an empty database in DATABASE_URL.',
  )
}

async function* rowsIn(file: string, signal?: AbortSignal) {
  for await (const line of createInterface(createReadStream(file))) {
    signal?.throwIfAborted()
    yield rowSchema.parse(JSON.parse(line))
  }
}

async function loadTables(
  client: PoolClient,
  folder: string,
  manifest: Manifest,
  progress: Progress,
) {
  await withoutForeignKeys(client, async () => {
    for (const table of manifest.tables) {
      progress.onStep?.(`Restoring ${table.name}`)
      const file = path.join(folder, tableFile(table.name))
      const count =
        existsSync(file) && (await writeRows(client, table, rowsIn(file, progress.signal)))
      if (count !== table.rows) throw incomplete(`rows of ${table.name}`)
    }
  })
  await writeSequences(client, manifest.sequences)
}

/** Adds to `moved` as it goes, so that a failure can be undone. */
async function moveImages(from: string, to: string, manifest: Manifest, moved: string[]) {
  const images = await imagesIn(from)
  if (images.length !== manifest.images) throw incomplete('images')
  for (const image of images) {
    const [source, target] = [path.join(from, image), path.join(to, image)]
    if (existsSync(target)) continue
    const handle = await open(source, 'r+')
    await handle.sync().finally(() => handle.close())
    await mkdir(path.dirname(target), { recursive: true })
    await rename(source, target)
    moved.push(target)
  }
}

/** Fills an empty database in one transaction, so that a failure leaves it empty. */
export async function restore(
  { env, pool }: Workbench,
  file: string,
  progress: Progress = {},
  migrations = readMigrations(),
): Promise<Contents> {
  if (!existsSync(file)) throw new InputError(`There is no file ${file}.`)
  const scratch = path.join(env.home, 'restoring')
  const moved: string[] = []
  const client = await pool.connect()
  const unlock = await tryLock(`${scratch}.lock`)
  if (!unlock) {
    client.release()
    throw new InputError('Another restore is at work in this data folder.')
  }
  try {
    // Asked twice: a refusal must be quick, and the files take too long to wait for in a transaction.
    await beginIfEmpty(client)
    await client.query('ROLLBACK')
    const folder = await unzip(file, { ...progress, scratch: async () => scratch }, ANY_SIZE)
    const manifest = await readManifest(folder, migrations)
    await moveImages(path.join(folder, IMAGES), imagesFolder(env), manifest, moved)

    await beginIfEmpty(client)
    const later = migrations.slice(manifest.migrations.length)
    if (later.length > 0) await startOver(client, migrations.slice(0, -later.length))
    await loadTables(client, folder, manifest, progress)
    for (const migration of later) await apply(client, migration)
    // The original may still be at work, and two copies of a run would buy each call twice.
    await client.query(`
      UPDATE "Run" SET state = 'paused', reason = 'It was restored from a backup.' WHERE state = 'running';
      UPDATE "Run" SET holder = NULL, "heldAt" = NULL`)
    // A commit can take effect and still fail to answer, so from here the images stay.
    moved.length = 0
    await client.query('COMMIT')
    return contentsOf(manifest)
  } finally {
    client.release()
    for (const leftover of [scratch, ...moved]) await rm(leftover, { recursive: true, force: true })
    unlock()
  }
}
