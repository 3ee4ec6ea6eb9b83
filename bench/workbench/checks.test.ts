import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { PAGE_ROWS } from '@/core/browse/filter'
import { checkExport, checkPage, matching } from './checks'
import { TRACES_FILE, writeCorpus, writeParts } from './corpus'
import { OPENING } from './prose'
import { OURS, tableOf } from './report'

const folder = await mkdtemp(path.join(tmpdir(), 'verievol-corpus-'))
afterAll(() => rm(folder, { recursive: true }))
const entries = await writeCorpus(folder, { count: 300, seed: 1, images: 2 })
const file = path.join(folder, TRACES_FILE)
const text = await readFile(file, 'utf8')

test('a smaller corpus is the start of a larger one, at about 10 kB a sample', async () => {
  const smaller = path.join(folder, 'smaller')
  await writeCorpus(smaller, { count: 20, seed: 1, images: 2 })
  expect(text.startsWith(await readFile(path.join(smaller, TRACES_FILE), 'utf8'))).toBe(true)
  expect(Math.round(text.length / entries.length / 1000)).toBe(10)
  expect(entries.filter(({ question }) => !OPENING.test(question))).toEqual([])
})

test('the parts of a corpus are that corpus', async () => {
  const parts = [20, 300].map((through) => ({ folder: path.join(folder, `${through}`), through }))
  expect(await writeParts(parts, { seed: 1, images: 2 })).toEqual(entries)
  const texts = parts.map(({ folder }) => readFile(path.join(folder, TRACES_FILE), 'utf8'))
  expect((await Promise.all(texts)).join('') === text).toBe(true)
})

test('a page must be full, of matches, without repeats', () => {
  const query = { verdict: 'accepted' }
  const idsOf = (query) => matching(entries, query).map(({ sourceId }) => sourceId)
  const [first, ...rest] = idsOf(query).slice(-PAGE_ROWS)
  const [stranger] = idsOf({ verdict: 'rejected' })
  checkPage([first, ...rest], entries, query)
  for (const wrong of [rest, [stranger, ...rest], [rest[0], ...rest], [first, stranger, ...rest]])
    expect(() => checkPage(wrong, entries, query)).toThrow(`for ${PAGE_ROWS}`)
})

test('an export must hold every sample, and every trace', async () => {
  await checkExport(file, entries)
  const damaged = path.join(folder, 'damaged.jsonl')
  await writeFile(damaged, text.replace('sample-0000200', 'sample-0000201'))
  await expect(checkExport(damaged, entries)).rejects.toThrow('lacks 1 of 300')
  await checkExport(damaged, entries, 299)
  await writeFile(damaged, text.replace(/"events":.*/, '"events":[]}'))
  await expect(checkExport(damaged, entries)).rejects.toThrow('has 299 traces')
})

test('a ratio is to the quicker peer, and is left out where a peer has no figure', () => {
  const table = tableOf({
    [OURS]: { rows: 9, figures: { import: 900, open: 10, next: 10 } },
    one: { rows: 9, figures: { import: 100, open: 200, next: 500 } },
    two: { rows: 9, figures: { import: 50, open: 60 } },
  })
  expect(table['Import (rows/s)']).toMatchObject({ against: 'one', 'times as fast': 9, met: false })
  expect(table['Open a sample (ms)']).toMatchObject({
    against: 'two',
    'times as fast': 6,
    met: true,
  })
  expect(table['Verdict to next painted (ms)']).toEqual({ [OURS]: 10, one: 500 })
})
