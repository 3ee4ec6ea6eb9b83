import { readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { expect, test, vi } from 'vitest'
import { scratchFolders } from '@/test/source-files'
import { unzip } from './import/origins/zip'
import { zipStream } from './zip-writer'

const folderWith = scratchFolders()
const entry = (name, content, compress = false) => ({
  name,
  content: Readable.from(content, { objectMode: false }),
  compress,
})

test('its entries unpack as they were', async () => {
  const entries = [entry('图/a.bin', [Buffer.from([0, 255])]), entry('b.json', [], true)]
  const file = path.join(folderWith(), 'made.zip')
  writeFileSync(file, await buffer(zipStream(Readable.from(entries))))
  const folder = await unzip(file, { scratch: async () => folderWith() })
  expect([...readFileSync(path.join(folder, '图', 'a.bin'))]).toEqual([0, 255])
  expect(readFileSync(path.join(folder, 'b.json'), 'utf8')).toBe('')
})

test('an entry that breaks off fails the zip', async () => {
  async function* broken() {
    yield 'some'
    throw new Error('The disk went away.')
  }
  await expect(buffer(zipStream(Readable.from([entry('a', broken())])))).rejects.toThrow('disk')
})

test('a reader that leaves closes the entry being written', async () => {
  async function* endless() {
    for (;;) yield 'x'.repeat(2 ** 16)
  }
  const open = entry('a', endless())
  for await (const bytes of zipStream(Readable.from([open]))) if (bytes.length > 0) break
  await vi.waitUntil(() => open.content.destroyed, { timeout: 60_000 })
  expect(open.content.readableEnded).toBe(false)
})
