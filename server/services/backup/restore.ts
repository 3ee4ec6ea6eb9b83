import { createReadStream, existsSync } from 'node:fs'
import { readFile, rm } from 'node:fs/promises'
import path from 'node:path'
import { createInterface } from 'node:readline'
import { Readable } from 'node:stream'
import type { PoolClient } from 'pg'
import { InputError } from '@/core/errors'
import { tryLock } from '@/server/db/embedded/lock'
import { apply, readMigrations, startOver, type Migration } from '@/server/db/migrate'
import { isEmpty, withoutForeignKeys, writeRows, writeSequences } from '@/server/db/tables'
import { mapAhead } from '@/server/formats/ahead'
import { unzip, ZIP_LIMITS } from '@/server/formats/import/origins/zip'
import type { LastingImageStore } from '@/server/images/store'
import type { Workbench } from '@/server/workbench'
import {
  contentsOf,
  FORMAT,
  IMAGES,
  IMAGES_AT_ONCE,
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

/** They stay if the restore fails: others may share the store, and a second try is the quicker. */
async function loadImages(
  store: LastingImageStore,
  folder: string,
  manifest: Manifest,
  progress: Progress,
) {
  const names = await imagesIn(folder)
  if (names.length !== manifest.images) throw incomplete('images')
  let done = 0
  async function load(name: string) {
    const file = path.join(folder, name)
    if ((await store.keep(await readFile(file))) !== path.basename(name)) throw incomplete('images')
    await rm(file)
    return ++done
  }
  for await (const count of mapAhead(Readable.from(names), load, IMAGES_AT_ONCE)) {
    progress.signal?.throwIfAborted()
    progress.onStep?.(`Restoring image ${count} of ${names.length}`)
  }
}

/** Fills an empty database in one transaction, so that a failure leaves it empty. */
export async function restore(
  { env, pool, images }: Workbench,
  file: string,
  progress: Progress = {},
  migrations = readMigrations(),
): Promise<Contents> {
  if (!existsSync(file)) throw new InputError(`There is no file ${file}.`)
  const scratch = path.join(env.home, 'restoring')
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
    await loadImages(images, path.join(folder, IMAGES), manifest, progress)

    await beginIfEmpty(client)
    const later = migrations.slice(manifest.migrations.length)
    if (later.length > 0) await startOver(client, migrations.slice(0, -later.length))
    await loadTables(client, folder, manifest, progress)
    for (const migration of later) await apply(client, migration)
    // The original may still be at work, and two copies of a run would buy each call twice.
    await client.query(`
      DELETE FROM "Lease";
      UPDATE "Run" SET state = 'paused', reason = 'It was restored from a backup.' WHERE state = 'running'`)
    await client.query('COMMIT')
    return contentsOf(manifest)
  } finally {
    client.release()
    await rm(scratch, { recursive: true, force: true })
    unlock()
  }
}
