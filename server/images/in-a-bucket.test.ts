// The product with its images in a bucket, while that works and while it does not.
import { existsSync, readdirSync } from 'node:fs'
import path from 'node:path'
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest'
import { backUp } from '@/server/services/backup/backup'
import { restore } from '@/server/services/backup/restore'
import { datasetStats } from '@/server/services/datasets'
import { exportDataset } from '@/server/services/export/export'
import { importPath } from '@/server/services/import/import'
import { launchRun } from '@/server/services/runs/launch'
import { freezeRelease } from '@/server/services/releases/freeze'
import { resumeRun } from '@/server/services/runs/runs'
import { addExampleSeeds } from '@/server/services/example'
import { temporaryBucket } from '@/test/bucket'
import { carry, dataset } from '@/test/practice-data'
import { temporaryWorkbench } from '@/test/workbench'
import { StoreUnavailable } from './errors'
import { imageName } from './store'

const bucket = await temporaryBucket()
const wb = await temporaryWorkbench({ bucket: bucket.settings })
const opened = [wb]
const another = async (env) => opened[opened.push(await temporaryWorkbench(env)) - 1]
afterEach(() => void (bucket.isGone = false))
afterAll(() => Promise.all(opened.map((wb) => wb.close())).finally(bucket.close))

const at = (name) => path.join(wb.env.home, name)
const exported = (format, out) =>
  exportDataset(wb, { dataset, format, out: at(out), includeSimulated: true })
const hashes = async () => (await wb.db.asset.findMany()).map(({ hash }) => hash)

beforeAll(() => addExampleSeeds(wb, { dataset, count: 4, seed: 1 }))

test('a run pauses while the bucket is gone, with no verdict, and then goes on', async () => {
  const { id } = await launchRun(wb, { dataset, mode: 'verify', endpoint: 'practice' })
  bucket.isGone = true
  expect(await carry(wb, id)).toMatchObject({
    state: 'paused',
    reason: expect.stringContaining('NoSuchBucket'),
    samples: { pending: 4 },
  })
  bucket.isGone = false
  await resumeRun(wb, id, {})
  expect(await carry(wb, id)).toMatchObject({ state: 'done', samples: { pending: 0, failed: 0 } })
  expect(existsSync(at('images'))).toBe(false)
})

test('an export, a release, a backup and an import each fail while it is gone', async () => {
  await exported('traces', 'whole')
  bucket.isGone = true
  for (const work of [
    () => exported('traces', 'thin'),
    () => exported('trl', 'thin'),
    () => freezeRelease(wb, { dataset, policy: { includeSimulated: true } }),
    () => backUp(wb, at('thin.zip')),
    () => importPath(wb, { dataset: 'again', path: at('whole') }),
  ])
    await expect(work()).rejects.toThrow(StoreUnavailable)
  expect(readdirSync(wb.env.home).filter((name) => name.startsWith('thin.zip'))).toEqual([])
  expect(readdirSync(at('thin'))).toEqual([])
  expect(await wb.db.release.count()).toBe(0)

  bucket.isGone = false
  expect(await importPath(wb, { dataset: 'again', path: at('whole') })).toMatchObject({
    imported: 4,
  })
})

test('backups move the images from a bucket to a folder, and on to another bucket', async () => {
  const folder = await another({})
  const url = `${bucket.settings.url}-2`
  const second = await another({ bucket: { ...bucket.settings, url } })
  expect(await backUp(wb, at('1.zip'))).toMatchObject({ images: 4, missingImages: 0 })
  await restore(folder, at('1.zip'))
  await backUp(folder, at('2.zip'))
  await restore(second, at('2.zip'))
  for (const hash of await hashes())
    expect((await second.images.get(hash)).equals(await wb.images.get(hash))).toBe(true)
  expect(await datasetStats(second, dataset)).toEqual(await datasetStats(wb, dataset))
})

test('an image that is truly missing is flagged', async () => {
  const whole = await exported('trl', 'all')
  const { seed } = await wb.db.sample.findFirst({ where: { state: 'in' }, include: { seed: true } })
  await bucket.remove(imageName(seed.images[0]))
  const thinner = await exported('trl', 'fewer')
  expect(thinner.rows).toBe(whole.rows - 1)
  expect(JSON.stringify(thinner.leftOut)).toMatch(/image/)
  expect(await backUp(wb, at('3.zip'))).toMatchObject({ images: 3, missingImages: 1 })
})
