// Several machines on one database, each with a data folder of its own.
import fs from 'node:fs'
import path from 'node:path'
import { afterAll, beforeEach, expect, test } from 'vitest'
import { temporaryBucket } from '@/test/bucket'
import { temporaryWorkbench } from '@/test/workbench'
import { StoreUnavailable } from './images/errors'
import { openImages } from './images/open'
import { openKeys } from './keys/open'
import { backUp } from './services/backup/backup'
import { connectionTo, deleteEndpoint, listEndpoints, saveEndpoint } from './services/endpoints'
import { addFirstExample } from './services/example'
import { unzip } from './formats/import/origins/zip'

const bucket = await temporaryBucket()
const wb = await temporaryWorkbench()
afterAll(() => wb.close().finally(bucket.close))
beforeEach(() =>
  wb.pool.query(
    'TRUNCATE verievol_private.image_store, verievol_private.sealed_keys, "Endpoint", "Asset"',
  ),
)

const machine = (settings = {}) => ({
  home: fs.mkdtempSync(path.join(wb.env.home, 'machine-')),
  databaseUrl: 'postgresql:///shared',
  ...settings,
})
const imagesOn = (env) => openImages(env, wb.pool)
const bytes = Buffer.from('stands for an image')

test('a process with another image store is refused, even where both start at once', async () => {
  const envs = [machine(), machine(), machine({ bucket: bucket.settings })]
  const started = await Promise.allSettled(envs.map(imagesOn))
  const refusals = started.flatMap(({ reason }) => reason?.message ?? [])
  expect(refusals).toEqual(Array(2).fill(expect.stringContaining('keeps its images in the')))
})

test('images that were copied to another store are taken from there', async () => {
  const [old, moved] = [machine(), machine()]
  const hash = await (await imagesOn(old)).keep(bytes)
  fs.cpSync(old.home, moved.home, { recursive: true })
  expect(await (await imagesOn(moved)).get(hash)).toEqual(bytes)
})

test('a database from before the mark goes only with the store that has its images', async () => {
  const right = machine()
  const hash = await (await imagesOn(right)).keep(bytes)
  await wb.db.asset.create({ data: { hash, width: 1, height: 1, format: 'png' } })
  await wb.pool.query('TRUNCATE verievol_private.image_store')
  await expect(imagesOn(machine())).rejects.toThrow("This database's images are not in")
  await imagesOn(right)
})

test('a share that is no longer mounted is unavailable, and takes no image', async () => {
  const env = machine()
  const images = await imagesOn(env)
  const hash = await images.keep(bytes)
  fs.rmSync(path.join(env.home, 'images'), { recursive: true })
  await expect(images.get(hash)).rejects.toThrow(StoreUnavailable)
  await expect(images.keep(bytes)).rejects.toThrow(StoreUnavailable)
})

test('an embedded database opens without its folder of images, but not without its bucket', async () => {
  const embedded = (settings?) => imagesOn(machine({ databaseUrl: undefined, ...settings }))
  await embedded()
  await embedded()
  await wb.pool.query('TRUNCATE verievol_private.image_store')
  await embedded({ bucket: bucket.settings })
  await expect(embedded()).rejects.toThrow(`keeps its images in the bucket ${bucket.settings.url}`)
})

const secret = 's'.repeat(32)
const endpoint = {
  name: 'paid',
  baseUrl: 'http://127.0.0.1:9/v1',
  model: 'm',
  apiKey: 'sk-private',
}
const on = async (env) => ({ ...wb, env, keys: await openKeys(env, wb.db) })
const keyOn = async (other, id, baseUrl = endpoint.baseUrl) =>
  (await connectionTo(other, { source: 'saved', id, baseUrl })).apiKey

test('a saved key reaches every machine with the secret, and no dump or backup', async () => {
  const [here, there] = [await on(machine({ secret })), await on(machine({ secret }))]
  const { id } = await saveEndpoint(here, endpoint)
  expect(await keyOn(there, id)).toBe('sk-private')
  expect((await listEndpoints(there))[0]).toMatchObject({ id, hasKey: true })
  expect(fs.readdirSync(here.env.home)).toEqual([])

  const sql = 'SELECT sealed FROM verievol_private.sealed_keys WHERE id = $1'
  const [{ sealed }] = (await wb.pool.query(sql, [id])).rows
  expect(sealed.includes('private')).toBe(false)
  const file = path.join(here.env.home, 'backup.zip')
  await backUp(here, file)
  const tables = path.join(await unzip(file, { scratch: async () => here.env.home }), 'tables')
  const saved = fs.readdirSync(tables).map((name) => fs.readFileSync(path.join(tables, name)))
  expect(saved.join()).toContain(id)
  expect(saved.join()).not.toMatch(new RegExp(`sk-private|${sealed.toString('hex')}`))

  await deleteEndpoint(there, id)
  expect((await wb.pool.query(sql, [id])).rowCount).toBe(0)
})

test('a key does not open for an address that was changed in the database', async () => {
  const here = await on(machine({ secret }))
  const { id } = await saveEndpoint(here, endpoint)
  const baseUrl = 'http://127.0.0.1:10/v1'
  await wb.db.endpoint.update({ where: { id }, data: { baseUrl } })
  await expect(keyOn(here, id, baseUrl)).rejects.toThrow('saved for another address')
})

test('keys in files are sealed once there is a secret, which every process then needs', async () => {
  const first = machine()
  const { id } = await saveEndpoint(await on(first), endpoint)
  await on({ ...first, secret })
  expect(fs.readdirSync(path.join(first.home, 'keys'))).toEqual([])
  expect(await keyOn(await on(machine({ secret })), id)).toBe('sk-private')
  await expect(on(machine())).rejects.toThrow('VERIEVOL_SECRET is not set')
  await expect(on(machine({ secret: 'x'.repeat(32) }))).rejects.toThrow('SECRET is another')
})

// The embedded engine serves one machine, and its session locks exclude nobody.
test.runIf(wb.env.databaseUrl)('of two apps that start at once, one adds the example', async () => {
  let announced = 0
  const start = (env) => addFirstExample({ ...wb, env }, AbortSignal.abort(), () => announced++)
  await Promise.all([machine(), machine()].map(start))
  expect([announced, await wb.db.run.count()]).toEqual([1, 1])
})
