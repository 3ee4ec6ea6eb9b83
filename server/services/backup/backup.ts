import { randomUUID } from 'node:crypto'
import { createWriteStream, existsSync } from 'node:fs'
import { rename, rm } from 'node:fs/promises'
import path from 'node:path'
import { Readable } from 'node:stream'
import { finished, pipeline } from 'node:stream/promises'
import type { PoolClient } from 'pg'
import { ZipFile } from 'yazl'
import { InputError } from '@/core/errors'
import { readMigrations } from '@/server/db/migrate'
import { beginSnapshot, listTables, readRows, readSequences, type Table } from '@/server/db/tables'
import { mapAhead } from '@/server/formats/ahead'
import { jsonLine } from '@/server/formats/export/folder'
import { nullIfMissing } from '@/server/images/errors'
import { imageName, type ImageStore } from '@/server/images/store'
import type { Workbench } from '@/server/workbench'
import { contentsOf, FORMAT, IMAGES, IMAGES_AT_ONCE, MANIFEST, tableFile } from './format'
import type { Contents, Manifest, Progress } from './format'

/** Gives the number of rows. */
async function addTable(zip: ZipFile, client: PoolClient, table: Table): Promise<number> {
  let count = 0
  async function* lines() {
    for await (const rows of readRows(client, table)) {
      count += rows.length
      yield rows.map(jsonLine).join('')
    }
  }
  const stream = Readable.from(lines(), { objectMode: false })
  // The quickest level: on the embedded engine, the app waits meanwhile.
  zip.addReadStream(stream, tableFile(table.name), { compressionLevel: 1 })
  await finished(stream)
  return count
}

/** Gives the number that the store still holds. */
async function addImages(zip: ZipFile, store: ImageStore, hashes: string[], { onStep }: Progress) {
  const read = async (hash: string) => ({ hash, bytes: await store.get(hash).catch(nullIfMissing) })
  // The zip holds on to each entry's function until its end, so all share one that holds one image.
  let next: { bytes: Buffer; taken(): void }
  function supply(give: (error: null, stream: Readable) => void) {
    give(null, Readable.from(next.bytes))
    next.taken()
  }
  let count = 0
  for await (const { hash, bytes } of mapAhead(Readable.from(hashes), read, IMAGES_AT_ONCE)) {
    if (!bytes) continue
    count++
    onStep?.(`Saving image ${count} of ${hashes.length}`)
    await new Promise<void>((taken) => {
      next = { bytes, taken }
      zip.addReadStreamLazy(`${IMAGES}/${imageName(hash)}`, { compress: false }, supply)
    })
  }
  return count
}

async function fill(zip: ZipFile, client: PoolClient, store: ImageStore, progress: Progress) {
  await beginSnapshot(client)
  const tables: Manifest['tables'] = []
  for (const table of await listTables(client)) {
    progress.onStep?.(`Saving ${table.name}`)
    tables.push({ ...table, rows: await addTable(zip, client, table) })
  }
  const sequences = await readSequences(client)
  const assets = await client.query<{ hash: string }>('SELECT hash FROM "Asset"')
  await client.query('COMMIT')

  // An image is stored before any row names it, so the store now holds all that the rows need.
  const hashes = assets.rows.map(({ hash }) => hash)
  const images = await addImages(zip, store, hashes, progress)
  const manifest: Manifest = {
    format: FORMAT,
    createdAt: new Date().toISOString(),
    migrations: readMigrations().map(({ name }) => name),
    tables,
    sequences,
    images,
  }
  zip.addBuffer(Buffer.from(JSON.stringify(manifest)), MANIFEST)
  zip.end()
  return { ...contentsOf(manifest), missingImages: hashes.length - images }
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
  const zip = new ZipFile()
  const bytes = zip.outputStream as Readable
  zip.on('error', (error) => bytes.destroy(error))
  const client = await pool.connect()
  const out = createWriteStream(partial, { mode: 0o600, flush: true })
  const written = pipeline(bytes, out, { signal: progress.signal })
  try {
    const [contents] = await Promise.all([fill(zip, client, images, progress), written])
    await rename(partial, file)
    return contents
  } finally {
    // Closed, since it may be amid a query.
    client.release(true)
    bytes.destroy()
    await written.catch(() => {})
    await rm(partial, { force: true })
  }
}
