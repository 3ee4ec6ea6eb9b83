import { mkdtemp, readdir, readFile, rm, utimes } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { Readable } from 'node:stream'
import { expect, onTestFinished, test } from 'vitest'
import { discardUpload, receiveFile, startUpload, uploadFolder } from './uploads'

async function setUp(limits?) {
  const home = await mkdtemp(path.join(tmpdir(), 'verievol-uploads-'))
  onTestFinished(() => rm(home, { recursive: true }))
  const wb = { env: { home } }
  const { id } = await startUpload(wb, { files: 1, bytes: 1 })
  const send = (place, body = Readable.from([Buffer.from('12345')])) =>
    receiveFile(wb, { id, place, body }, limits)
  async function files() {
    const entries = await readdir(home, { recursive: true, withFileTypes: true })
    return entries.filter((entry) => entry.isFile()).map(({ name }) => name)
  }
  return { wb, id, send, files, folder: await uploadFolder(wb, id) }
}

test('a file keeps its place, and is never overwritten', async () => {
  const { send, folder } = await setUp()
  await send('set/图 1.png')
  await expect(send('set/图 1.png', [])).rejects.toThrow('has that name')
  expect(await readFile(path.join(folder, 'set/图 1.png'), 'utf8')).toBe('12345')
})

test.each(['../up', 'a/../../up', '/rooted', 'a\\..\\up', 'a//b', '', 'nul\0'])(
  'the path %j is refused',
  async (place) => {
    const { send, files } = await setUp()
    await expect(send(place)).rejects.toThrow('inside the upload')
    expect(await files()).toEqual([])
  },
)

test('limits hold for what is announced and for what arrives', async () => {
  const { wb, send, files } = await setUp({ files: 9, bytes: 8 })
  await expect(startUpload(wb, { files: 1, bytes: 1e12 })).rejects.toThrow('at most')
  await send('first')
  await expect(send('second')).rejects.toThrow('at most')
  expect(await files()).toEqual(['first'])
})

test('a file that was cut off is not kept', async () => {
  const { send, files } = await setUp()
  async function* cutOff() {
    yield Buffer.from('half')
    throw new Error('aborted')
  }
  await expect(send('seeds.jsonl', cutOff())).rejects.toThrow('aborted')
  expect(await files()).toEqual([])
})

test('a discarded or abandoned upload is removed, and one in use is not', async () => {
  const { wb, id, send, folder } = await setUp()
  const other = await startUpload(wb, { files: 1, bytes: 1 })
  await utimes(folder, new Date(0), new Date(0))
  await startUpload(wb, { files: 1, bytes: 1 })
  await expect(send('late')).rejects.toThrow('no longer here')
  await expect(uploadFolder(wb, other.id)).resolves.not.toContain(id)
  await discardUpload(wb, other.id)
  await expect(uploadFolder(wb, other.id)).rejects.toThrow('no longer here')
})
