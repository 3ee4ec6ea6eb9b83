import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import sharp from 'sharp'
import { afterAll, expect, test } from 'vitest'
import { cropImage } from './crop'
import { folderImageStore } from './store'

const folder = await mkdtemp(path.join(tmpdir(), 'verievol-images-'))
const store = folderImageStore(folder)
afterAll(() => rm(folder, { recursive: true }))

const plain = (background, channels = 3) =>
  sharp({ create: { width: 40, height: 20, channels, background } })

test('an ordinary image keeps its bytes', async () => {
  const bytes = await plain('red').jpeg().toBuffer()
  const stored = await store.put(bytes)
  expect(stored).toMatchObject({ width: 40, height: 20, format: 'jpeg' })
  expect(await store.get(stored.hash)).toEqual(bytes)
})

test('transparency is flattened on white, and storing the result again changes nothing', async () => {
  const { hash } = await store.put(await plain({ r: 0, g: 0, b: 0, alpha: 0 }, 4).png().toBuffer())
  const bytes = await store.get(hash)
  expect([...(await sharp(bytes).raw().toBuffer()).subarray(0, 3)]).toEqual([255, 255, 255])
  expect((await store.put(bytes)).hash).toBe(hash)
})

test('EXIF rotation is applied', async () => {
  const sideways = await plain('red').withMetadata({ orientation: 6 }).jpeg().toBuffer()
  expect(await store.put(sideways)).toMatchObject({ width: 20, height: 40 })
})

test('text and cut-off files are refused', async () => {
  const noise = { type: 'gaussian', mean: 128, sigma: 30 }
  const whole = sharp({ create: { width: 200, height: 200, channels: 3, noise } })
  const cut = await Promise.all(
    [whole.clone().png(), whole.clone().jpeg()].map(async (image) =>
      (await image.toBuffer()).subarray(0, 3000),
    ),
  )
  for (const bytes of [Buffer.from('not an image'), ...cut]) {
    await expect(store.put(bytes)).rejects.toThrow(/not a readable image/)
  }
})

test('an image that is gone is a fault', async () => {
  await expect(store.get('0'.repeat(64))).rejects.toThrow(/cannot be read/)
})

test('a sliver of a crop is enlarged and padded to a size that encoders take', async () => {
  const crop = await cropImage(await plain('red').png().toBuffer(), {
    left: 0,
    top: 0,
    right: 40,
    bottom: 1,
  })
  expect(await sharp(crop).metadata()).toMatchObject({ width: 160, height: 32 })
})
