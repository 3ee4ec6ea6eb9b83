import { readdirSync, readFileSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import path from 'node:path'
import { expect, it } from 'vitest'
import { scratchFolders, writeFiles } from '@/test/source-files'
import { writeExport } from './folder'

const folderWith = scratchFolders()
const image = (digit: string) => ({
  hash: digit.repeat(64),
  format: 'png',
  bytes: Buffer.from(digit),
})
const read = (...file: string[]) => readFileSync(path.join(...file), 'utf8')
const imagesIn = (out: string) =>
  readdirSync(path.join(out, 'images'))
    .map((name) => name[0])
    .sort()
    .join('')

const exportTo = (out: string, name: string, digits: string, finish = () => {}) =>
  writeExport(out, { name, files: [`${name}.jsonl`] }, async (folder) => {
    await folder.addImages([...digits].map(image))
    await writeFile(folder.pathOf(`${name}.jsonl`), digits)
    finish()
  })

it("replaces its own rows and images, and keeps the user's and another format's", async () => {
  const out = folderWith({ 'notes.txt': 'mine', 'images/x.png': 'mine' })
  await exportTo(out, 'one', '123')
  await exportTo(out, 'two', '2')
  await exportTo(out, 'one', '34')
  expect([read(out, 'one.jsonl'), read(out, 'two.jsonl'), read(out, 'notes.txt')]).toEqual([
    '34',
    '2',
    'mine',
  ])
  expect(imagesIn(out)).toBe('234x')
})

it('refuses to overwrite a file that it did not write, or that was edited since', async () => {
  const out = folderWith({ 'one.jsonl': 'mine' })
  await expect(exportTo(out, 'one', '1')).rejects.toThrow('is not from an export')
  await exportTo(out, 'two', '1')
  writeFiles(out, { 'two.jsonl': 'edited' })
  await expect(exportTo(out, 'two', '2')).rejects.toThrow('has been changed')
  expect([read(out, 'one.jsonl'), read(out, 'two.jsonl')]).toEqual(['mine', 'edited'])
})

it('removes a file of the earlier export that the next one does not write', async () => {
  const out = folderWith()
  const write = (...files: string[]) =>
    writeExport(out, { name: 'one', files: ['train', 'validation'] }, async (folder) => {
      for (const file of files) await writeFile(folder.pathOf(file), file)
    })
  await write('train', 'validation')
  await write('train')
  expect(readdirSync(out).sort()).toEqual(['.verievol-one.json', 'train'])
})

it('leaves the earlier export whole when the next one fails', async () => {
  const out = folderWith()
  await exportTo(out, 'one', '1')
  const before = readdirSync(out, { recursive: true })
  const fail = () => {
    throw new Error('disk full')
  }
  await expect(exportTo(out, 'one', '2', fail)).rejects.toThrow('disk full')
  expect(readdirSync(out, { recursive: true })).toEqual(before)
  expect(read(out, 'one.jsonl')).toBe('1')
})

it('deletes nothing on the word of a manifest that names other files', async () => {
  const manifest = JSON.stringify({ version: 1, files: {}, images: ['../notes.txt'] })
  const out = folderWith({ 'notes.txt': 'mine', '.verievol-one.json': manifest })
  await exportTo(out, 'one', '1')
  expect(read(out, 'notes.txt')).toBe('mine')
})
