import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { pipeline } from 'node:stream/promises'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { ZipFile } from 'yazl'
import { migrate, readMigrations } from '@/server/db/migrate'
import { unzip } from '@/server/formats/import/origins/zip'
import { addPracticeData, carry, dataset } from '@/test/practice-data'
import { temporaryWorkbench } from '@/test/workbench'
import { datasetStats } from '../datasets'
import { listEndpoints, saveEndpoint } from '../endpoints'
import { exportDataset } from '../export/export'
import { resumeRun, unfinishedRuns } from '../runs/runs'
import { backUp } from './backup'
import { imagesIn } from './format'
import { restore } from './restore'

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'verievol-'))
const file = path.join(scratch, 'backup.zip')
// With TEST_DATABASE_URL this goes from the server to the embedded engine, and format-1.zip the other way.
const source = await temporaryWorkbench()
const target = await temporaryWorkbench({ databaseUrl: undefined })
const opened = [source, target]
const another = async () => opened[opened.push(await temporaryWorkbench()) - 1]
afterAll(async () => {
  await Promise.all(opened.map((wb) => wb.close()))
  fs.rmSync(scratch, { recursive: true })
})

const LATER_TABLE = `CREATE TABLE "Later" (id serial, text text, json jsonb, bytes bytea, real float8, list text[])`
let saved
beforeAll(async () => {
  await addPracticeData(source)
  const endpoint = { name: 'paid', baseUrl: 'http://127.0.0.1:9/v1', model: 'm' }
  await saveEndpoint(source, { ...endpoint, apiKey: 'sk-never-saved' })
  for (const wb of opened) await wb.pool.query(LATER_TABLE)
  await source.pool.query(`INSERT INTO "Later" (text, json, bytes, real, list) VALUES
    (E'a\\n\\r\\u2028"\\\\ 图', 'null', '\\x00ff', 0.1::float8 + 0.2, '{"",NULL,"a,b"}'), ('', NULL, '', 'NaN', '{}');
    INSERT INTO "Later" (text) SELECT repeat('x', n % 3) FROM generate_series(1, 4000) n`)
  saved = await backUp(source, file)
})

const filesIn = (folder) =>
  (fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true }) : [])
    .filter((name) => fs.statSync(path.join(folder, name)).isFile())
    .sort()
const unpack = (zip) => unzip(zip, { scratch: async () => fs.mkdtempSync(path.join(scratch, 'z')) })

/** Every row of every table, and every image. */
async function everything({ pool, env }) {
  const { rows } = await pool.query(`SELECT tablename FROM pg_tables
    WHERE schemaname = current_schema AND tablename <> '_prisma_migrations' ORDER BY 1`)
  const all = { images: await imagesIn(path.join(env.home, 'images')).then((all) => all.sort()) }
  for (const { tablename } of rows) {
    const sql = `SELECT (to_jsonb(t) - 'changedIn')::text AS row FROM "${tablename}" t`
    all[tablename] = (await pool.query(sql)).rows.map(({ row }) => row).sort()
  }
  return all
}

/** The backup, with its files changed. */
async function altered(change) {
  const folder = await unpack(file)
  const edit = (name, to) => {
    const file = path.join(folder, name)
    fs.writeFileSync(file, to(fs.readFileSync(file, 'utf8')))
  }
  change(edit, folder)
  const zip = new ZipFile()
  for (const name of filesIn(folder)) zip.addFile(path.join(folder, name), name)
  zip.end()
  await pipeline(zip.outputStream, fs.createWriteStream(`${folder}.zip`))
  return `${folder}.zip`
}

function withBytes(change) {
  const changed = path.join(fs.mkdtempSync(path.join(scratch, 'b')), 'changed.zip')
  fs.writeFileSync(changed, change(fs.readFileSync(file)))
  return changed
}

const withManifest = (from, to) =>
  altered((edit) => edit('backup.json', (s) => s.replace(from, to)))

test.each([
  ['cut off', () => withBytes((bytes) => bytes.subarray(0, -100)), /cannot be unpacked/],
  [
    'damaged',
    () => withBytes((b) => b.fill(7, b.indexOf('IDAT'), b.indexOf('IDAT') + 9)),
    /is damaged/,
  ],
  ['of a later format', () => withManifest('"format":1', '"format":2'), /A newer VeriEvol/],
  [
    'of a later schema',
    () => withManifest('"],"tables', '","9000_x"],"tables'),
    /A newer VeriEvol/,
  ],
  ['something else', () => withManifest('{', ''), /not a backup/],
  ['short of rows', () => altered((edit) => edit('tables/Trace.jsonl', () => '')), /rows of Trace/],
  [
    'short of images',
    () => altered((_, folder) => fs.rmSync(path.join(folder, 'images'), { recursive: true })),
    /lacks some of its images/,
  ],
  [
    'at odds with itself',
    () => altered((edit) => edit('tables/Dataset.jsonl', (s) => s.replace('["1"', '["2"'))),
    /foreign key/,
  ],
])('a backup that is %s is refused, and leaves no row', async (_, make, cause) => {
  await expect(restore(target, await make())).rejects.toThrow(cause)
  const { images, ...tables } = await everything(target)
  expect(Object.values(tables).flat()).toEqual([])
  expect(fs.existsSync(path.join(target.env.home, 'restoring'))).toBe(false)
})

test('everything but the key comes back, and is never overwritten', async () => {
  expect(saved).toMatchObject({ datasets: 1, reviews: 1, images: 3, missingImages: 0 })
  expect(saved).toMatchObject(await restore(target, file))
  await expect(restore(target, file)).rejects.toThrow('never overwrites')
  await expect(backUp(source, file)).rejects.toThrow('exists already')
  expect(await everything(target)).toEqual(await everything(source))
  const nulls = await target.pool.query(`SELECT FROM "Later" WHERE json = 'null'`)
  expect(nulls.rowCount).toBe(1)
  expect(await target.db.dataset.create({ data: { name: 'next' } })).toMatchObject({ id: 2 })

  const folder = await unpack(file)
  const texts = filesIn(folder).map((name) => fs.readFileSync(path.join(folder, name), 'latin1'))
  expect(texts.join()).toContain('127.0.0.1:9')
  expect(texts.join()).not.toContain('sk-never-saved')
  expect((await listEndpoints(target))[0]).toMatchObject({ name: 'paid', hasKey: false })
})

test('a backup holds one state, and one that is interrupted leaves no file', async () => {
  const during = path.join(scratch, 'during.zip')
  const stop = new AbortController()
  const onStep = (step) => step === 'Saving Sample' && stop.abort()
  await expect(backUp(source, during, { signal: stop.signal, onStep })).rejects.toThrow('abort')
  expect(fs.readdirSync(scratch).filter((name) => name.startsWith('during'))).toEqual([])

  let write
  await backUp(source, during, {
    onStep: (step) =>
      (write ??= step === 'Saving Attempt' ? source.pool.query('DELETE FROM "Later"') : undefined),
  })
  expect((await write).rowCount).toBe(4002)
  const { tables } = JSON.parse(fs.readFileSync(path.join(await unpack(during), 'backup.json')))
  expect(tables.find(({ name }) => name === 'Later').rows).toBe(4002)
})

// Once released, this file never changes: it stands for what users have stored.
const FORMAT_1 = path.join(import.meta.dirname, 'format-1.zip')

test('an older backup goes through the migrations that came after it', async () => {
  const wb = await another()
  const sql = `ALTER TABLE "Dataset" RENAME name TO title; UPDATE "Dataset" SET title = upper(title)`
  const migrations = [...readMigrations(), { name: '9000_test', sql }]
  await migrate(wb.pool, migrations)
  await restore(wb, FORMAT_1, {}, migrations)
  await migrate(wb.pool, migrations)
  expect((await wb.pool.query('SELECT title FROM "Dataset"')).rows).toEqual([{ title: 'DRAWN' }])
})

test('a backup of format 1 opens whole, and its unfinished run goes on', async () => {
  const wb = await another()
  const { samples } = await restore(wb, FORMAT_1)
  expect(await datasetStats(wb, dataset)).toMatchObject({
    seeds: 3,
    samples,
    reviewed: 1,
    pending: 3,
  })
  const [id] = await unfinishedRuns(wb, dataset)
  await resumeRun(wb, id, { maxCalls: 1000 })
  expect(await carry(wb, id)).toMatchObject({ state: 'done', samples: { pending: 0, failed: 0 } })

  const exported = (request) =>
    exportDataset(wb, { dataset, out: fs.mkdtempSync(path.join(scratch, 'out')), ...request })
  expect((await exported({ format: 'traces' })).rows).toBe(samples)
  const released = await exported({ format: 'trl', release: 'v1', includeSimulated: true })
  expect(released.rows).toBeGreaterThan(0)
})
