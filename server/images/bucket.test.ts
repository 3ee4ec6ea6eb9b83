import { randomBytes } from 'node:crypto'
import { afterAll, beforeEach, expect, test } from 'vitest'
import { readEnvironment } from '@/server/environment'
import { refuse, temporaryBucket } from '@/test/bucket'
import { bucketFiles } from './bucket'
import { MissingImage, StoreUnavailable } from './errors'
import { imageName, imageStore } from './store'

const bucket = await temporaryBucket()
afterAll(bucket.close)
beforeEach(() => Object.assign(bucket, { troubles: [], requests: 0 }))

const hasty = { tries: 4, firstWaitMs: 0, silenceMs: 60_000, totalMs: 120_000 }
const storeWith = (settings = {}, patience = {}) =>
  imageStore(bucketFiles({ ...bucket.settings, ...settings }, { ...hasty, ...patience }))
const store = storeWith()
const bytes = randomBytes(300_000)
const hash = await store.keep(bytes)

const reset = (response) => response.destroy()
const busy = (response) => refuse(response, 503, 'SlowDown')
const cutOff = (response) =>
  response.writeHead(200, { 'content-length': 9 }).write('x', () => response.destroy())

test('an image comes back as it went in, and is sent only once', async () => {
  expect(await store.keep(bytes)).toBe(hash)
  expect(bucket.requests).toBe(1)
  expect((await store.get(hash)).equals(bytes)).toBe(true)
})

test('an image that the bucket does not hold is missing', async () => {
  const gone = await store.keep(randomBytes(10))
  await bucket.remove(imageName(gone))
  await expect(store.get(gone)).rejects.toThrow(MissingImage)
})

test('passing troubles are waited out, in reading and in writing', async () => {
  bucket.troubles = [reset, busy, cutOff]
  expect((await store.get(hash)).equals(bytes)).toBe(true)
  const other = randomBytes(1000)
  bucket.troubles = [busy, (response) => response.writeHead(404).end(), reset, busy]
  expect(await store.get(await store.keep(other))).toEqual(other)
  expect(bucket.troubles).toEqual([])
})

test.each([
  ['stays busy', busy, 4, /answered 503 SlowDown\.$/],
  ['drops every connection', reset, 4, /other side closed/],
  ['gives a page in place of the image', (r) => r.end('<html>Sign in'), 4, /other bytes/],
  ['is behind a proxy that says 404', (r) => r.writeHead(404).end('No route'), 1, /answered 404/],
  ['has moved', (r) => r.writeHead(307, { location: '/other' }).end(), 1, /307.*AWS_REGION/],
  ['keeps another time', (r) => refuse(r, 403, 'RequestTimeTooSkewed'), 1, /clock/],
])('a bucket that %s is unavailable, and no image is missing', async (_, trouble, tries, why) => {
  bucket.troubles = Array(9).fill(trouble)
  const error = await store.get(hash).catch((error) => error)
  expect(error).toBeInstanceOf(StoreUnavailable)
  expect(error.message).toMatch(why)
  expect(bucket.requests).toBe(tries)
})

test('a bucket that never answers is given up on', async () => {
  bucket.troubles = [() => {}]
  await expect(storeWith({}, { tries: 1, silenceMs: 1 }).get(hash)).rejects.toThrow(/Timeout/)
})

test('a wrong secret and a wrong name are each told, without the secret', async () => {
  const stranger = storeWith({ secretAccessKey: 'not-the-secret' })
  await expect(stranger.get(hash)).rejects.toThrow(/403 SignatureDoesNotMatch.*AWS_ACCESS_KEY_ID/)
  const error = await stranger.keep(randomBytes(9)).catch((error) => error)
  expect(error).toBeInstanceOf(StoreUnavailable)
  expect(error.stack).not.toContain('not-the-secret')
  const url = bucket.settings.url.replace('/test-', '/none-')
  await expect(storeWith({ url }).get(hash)).rejects.toThrow(/404 NoSuchBucket/)
})

test('the variables name one address and its credentials, or are refused', () => {
  const read = (change) => readEnvironment({ ...bucket.variables, ...change })
  expect(read({ VERIEVOL_BUCKET_URL: ` ${bucket.settings.url}/ ` }).bucket).toEqual(bucket.settings)
  expect(read({ VERIEVOL_BUCKET_URL: '' }).bucket).toBeUndefined()
  for (const VERIEVOL_BUCKET_URL of ['s3://images', 'images', 'http://a:b@127.0.0.1/images'])
    expect(() => read({ VERIEVOL_BUCKET_URL })).toThrow("must be the bucket's web address")
  expect(() => read({ AWS_SECRET_ACCESS_KEY: '' })).toThrow('needs AWS_ACCESS_KEY_ID and')
  expect(() => read({ DATABASE_URL: 'postgresql:///x' })).toThrow('set VERIEVOL_SECRET too')
  expect(() => read({ VERIEVOL_SECRET: 'short' })).toThrow('at least 32')
})
