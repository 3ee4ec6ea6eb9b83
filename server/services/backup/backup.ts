import { randomUUID } from 'node:crypto'
import { createWriteStream, existsSync } from 'node:fs'
import { rename, rm } from 'node:fs/promises'
import path from 'node:path'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import type { PoolClient } from 'pg'
import { InputError } from '@/core/errors'
import { readMigrations } from '@/server/db/migrate'
import { beginSnapshot, listTables, readRows, readSequences } from '@/server/db/tables'
import { mapAhead } from '@/server/formats/ahead'
import { jsonLine } from '@/server/formats/export/folder'
import { zipStream, type ZipEntry } from '@/server/formats/zip-writer'
import { nullIfMissing } from '@/server/images/errors'
import { imageName, type ImageStore } from '@/server/images/store'
import type { Workbench } from '@/server/workbench'
import { contentsOf, FORMAT, IMAGES, IMAGES_AT_ONCE, MANIFEST, tableFile } from './format'
import type { Contents, Manifest, Progress } from './format'

const entry = (name: string, content: Iterable<unknown> | AsyncIterable<unknown>): ZipEntry => ({
  name,
  content: Readable.from(content, { objectMode: false }),
  compress: !name.startsWith(IMAGES),
})

/** Ends by telling what they hold. */
async function* entriesOf(client: PoolClient, store: ImageStore, { onStep }: Progress) {
  await beginSnapshot(client)
  const tables: Manifest['tables'] = []
  for (const table of await listTables(client)) {
    onStep?.(`Saving ${table.name}`)
    let rows = 0
    async function* lines() {
      for await (const some of readRows(client, table)) {
        rows += some.length
        yield some.map(jsonLine).join('')
      }
    }
    yield entry(tableFile(table.name), lines())
    tables.push({ ...table, rows })
  }
  const sequences = await readSequences(client)
  const assets = (await client.query<{ hash: string }>('SELECT hash FROM "Asset"')).rows
  await client.query('COMMIT')

  // An image is stored before any row names it, so the store now holds all that the rows need.
  const read = async ({ hash }: { hash: string }) => ({
    hash,
    bytes: await store.get(hash).catch(nullIfMissing),
  })
  let images = 0
  for await (const { hash, bytes } of mapAhead(Readable.from(assets), read, IMAGES_AT_ONCE)) {
    if (!bytes) continue
    images++
    onStep?.(`Saving image ${images} of ${assets.length}`)
    yield entry(`${IMAGES}/${imageName(hash)}`, [bytes])
  }
  const manifest: Manifest = {
    format: FORMAT,
    createdAt: new Date().toISOString(),
    migrations: readMigrations().map(({ name }) => name),
    tables,
    sequences,
    images,
  }
  yield entry(MANIFEST, [JSON.stringify(manifest)])
  return { ...contentsOf(manifest), missingImages: assets.length - images }
}

/** Writes every table as it stood at one moment, and the images. The file exists whole or not at all. */
export async function backUp(
  { images, pool }: Workbench,
  file: string,
  progress: Progress = {},
): Promise<Contents & { missingImages: number }> {
  if (existsSync(file)) throw new InputError(`${file} exists already. Choose another name.`)
  if (!existsSync(path.dirname(file))) {
    throw new InputError(`There is no folder ${path.dirname(file)}.`)
  }
  const partial = `${file}.${randomUUID()}.partial`
  const client = await pool.connect()
  let contents!: Contents & { missingImages: number }
  async function* entries() {
    contents = yield* entriesOf(client, images, progress)
  }
  try {
    const out = createWriteStream(partial, { mode: 0o600, flush: true })
    // The quickest level: on the embedded engine, the app waits meanwhile.
    await pipeline(zipStream(entries(), 1), out, { signal: progress.signal })
    await rename(partial, file)
    return contents
  } finally {
    // Closed, since it may be amid a query.
    client.release(true)
    await rm(partial, { force: true })
  }
}
