import { rmSync, symlinkSync } from 'node:fs'
import path from 'node:path'
import { afterAll, beforeAll, expect, it } from 'vitest'
import { greyPng, jsonLines, readLines, scratchFolders, writeFiles } from '@/test/source-files'
import { temporaryWorkbench } from '@/test/workbench'
import { exportDataset } from '../export/export'
import { importPath, importSeeds } from './import'

const folderWith = scratchFolders()
const [dark, light] = await Promise.all([greyPng(10), greyPng(200)])
let wb
beforeAll(async () => {
  wb = await temporaryWorkbench()
})
afterAll(() => wb.close())

const seedsOf = (name: string) =>
  wb.db.seed.findMany({ where: { dataset: { name } }, orderBy: { id: 'asc' } })
const row = (id, more = {}) => ({ id, question: 'How many?', answer: 3, image: 'a.png', ...more })
const fileOf = (rows, files = {}) =>
  path.join(
    folderWith({ 'seeds.jsonl': jsonLines(...rows), 'a.png': dark, ...files }),
    'seeds.jsonl',
  )

it('recognises columns, keeps the others, and changes nothing the second time', async () => {
  const extra = { level: 2, notes: { $type: 'DateTime', value: 'never', list: [1, null] } }
  const file = fileOf([
    {
      PID: 7,
      Problem: 'Which?',
      Options: ['red', 'blue'],
      'Ground Truth': 'blue',
      image_path: '.\\a.png',
      license: 'MIT',
      ...extra,
    },
    {
      question: 'Which?',
      A: 'x',
      B: 'y',
      C: null,
      answer: 'a',
      images: [`data:image/png;base64,${light.toString('base64')}`],
    },
  ])
  expect(await importPath(wb, { path: file, dataset: 'aliases' })).toEqual({
    format: 'jsonl',
    imported: 2,
    unchanged: 0,
    skipped: [],
    missingImages: 0,
    notes: [],
  })
  const seeds = await seedsOf('aliases')
  expect(seeds).toMatchObject([
    {
      sourceId: '7',
      question: 'Which?',
      choices: ['red', 'blue'],
      answer: 'B',
      licence: 'MIT',
      extra,
    },
    { choices: ['x', 'y'], answer: 'A' },
  ])
  expect(await Promise.all(seeds.map(({ images }) => wb.images.get(images[0])))).toEqual([
    dark,
    light,
  ])
  expect(await importPath(wb, { path: file, dataset: 'aliases' })).toMatchObject({
    imported: 0,
    unchanged: 2,
  })
  expect(await seedsOf('aliases')).toEqual(seeds)
})

it('takes a map, and says which one is needed', async () => {
  const file = fileOf([{ frage: 'Wie viele?', bild: 'a.png', answer: 'long text', kurz: 4 }])
  const run = (map) => importPath(wb, { path: file, dataset: 'mapped', map })
  await expect(run({})).rejects.toThrow(/columns are: frage, bild.*--map question=/)
  await expect(run({ question: 'frage' })).rejects.toThrow('--map images=bild')
  await expect(run({ question: 'fraeg' })).rejects.toThrow('no column "fraeg"')
  await expect(run({ riddle: 'frage' })).rejects.toThrow('"riddle" is no field')
  await run({ question: 'frage', image: 'bild', answer: 'kurz' })
  expect(await seedsOf('mapped')).toMatchObject([
    { question: 'Wie viele?', answer: '4', extra: { answer: 'long text' } },
  ])
})

it('reports bad rows by line, and keeps both of a repeated id', async () => {
  const file = fileOf(
    [
      row(1),
      row(2, { question: ' ' }),
      row(3, { image: 'cut.png' }),
      row(4, { choices: ['one', 'two'] }),
      row(1, { image: 'b.png' }),
      row(1),
      row(5, { question: 'x'.repeat(100_001) }),
      row(6, { image: Array(65).fill('a.png') }),
    ],
    { 'b.png': light, 'cut.png': dark.subarray(0, 60) },
  )
  const reason = (part: string) => expect.stringContaining(part)
  expect(await importPath(wb, { path: file, dataset: 'bad' })).toMatchObject({
    imported: 2,
    unchanged: 1,
    skipped: [
      { row: 2, reason: 'The question is missing.' },
      { row: 3, reason: reason('"cut.png" is not a readable image') },
      { row: 4, reason: reason('none of the options') },
      { row: 7, reason: reason('100,000 characters') },
      { row: 8, reason: reason('the limit is 64') },
    ],
  })
  expect(await seedsOf('bad')).toMatchObject([{ sourceId: '1' }, { sourceId: '1' }])
})

it('stores text that PostgreSQL would refuse', async () => {
  const file = fileOf([
    row('a\0', { question: 'Half \ud83d?\0', 'k\0': ['\udc00'], image: 'x\0.png' }),
  ])
  await importPath(wb, { path: file, dataset: 'nul' })
  expect(await seedsOf('nul')).toMatchObject([
    { sourceId: 'a', question: 'Half \ufffd?', extra: { k: ['\ufffd'] } },
  ])
  expect(await importPath(wb, { path: file, dataset: 'nul' })).toMatchObject({ unchanged: 1 })
})

it('reads no image from outside the folder or from a URL', async () => {
  const top = folderWith({ 'private.png': light, 'given-too/b.png': light, 'given/in/a.png': dark })
  const outside = [
    '../private.png',
    '../given-too/b.png',
    path.join(top, 'private.png'),
    `file://${top}/private.png`,
    'link.png',
    'up/private.png',
    'https://images.invalid/in/a.png',
  ]
  const inside = ['inner-link.png', '/elsewhere/set/in/a.png']
  writeFiles(top, {
    'given/s.jsonl': jsonLines(...[...outside, ...inside].map((image, id) => row(id, { image }))),
  })
  symlinkSync('../private.png', path.join(top, 'given/link.png'))
  symlinkSync('..', path.join(top, 'given/up'))
  symlinkSync('in/a.png', path.join(top, 'given/inner-link.png'))

  const result = await importPath(wb, { path: path.join(top, 'given'), dataset: 'inside' })
  expect(result).toMatchObject({ imported: 9, missingImages: 7 })
  expect((await seedsOf('inside')).map((seed) => seed.missingImages)).toEqual([
    ...outside.map((name) => [name]),
    [],
    [],
  ])
})

it('completes a seed in place when its image arrives', async () => {
  const file = fileOf([row(1, { image: ['late.png', 'a.png'] })])
  expect(await importPath(wb, { path: file, dataset: 'late' })).toMatchObject({ missingImages: 1 })
  const [before] = await seedsOf('late')
  writeFiles(path.dirname(file), { 'late.png': light })
  expect(await importPath(wb, { path: file, dataset: 'late' })).toMatchObject({
    imported: 1,
    missingImages: 0,
  })
  expect(await seedsOf('late')).toMatchObject([
    { id: before.id, missingImages: [], images: [expect.any(String), before.images[0]] },
  ])
  rmSync(path.join(path.dirname(file), 'late.png'))
  expect(await importPath(wb, { path: file, dataset: 'late' })).toMatchObject({ unchanged: 1 })
})

it.each([
  ['', 'is empty'],
  ['[\n{"question" "Why?"}\n]', 'at line 2'],
  [jsonLines({ question: '' }), 'The question is missing'],
])('leaves no dataset behind for %j', async (content, message) => {
  const file = path.join(folderWith({ 's.json': content }), 's.json')
  await expect(importPath(wb, { path: file, dataset: 'never' })).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(message),
  })
  expect(await wb.db.dataset.count({ where: { name: 'never' } })).toBe(0)
})

it('lists the sources in a folder, and imports it only when there is one', async () => {
  const rows = jsonLines(row(1, { image: 'images/a.png' }))
  const top = folderWith({
    'a/data/test.jsonl': rows,
    'a/images/a.png': dark,
    'gold.jsonl': rows,
    'log.jsonl': '{}',
    '.hidden.jsonl': rows,
  })
  await expect(importPath(wb, { path: top, dataset: 'one' })).rejects.toThrow(
    /gold.jsonl[^]*test.jsonl/,
  )
  expect(await importPath(wb, { path: path.join(top, 'a'), dataset: 'one' })).toMatchObject({
    imported: 1,
    missingImages: 0,
  })
  expect(await importPath(wb, { path: top, source: 'test', dataset: 'one' })).toMatchObject({
    unchanged: 1,
  })
})

it('keeps the order over several batches, also when two imports run at once', async () => {
  const ids = Array.from({ length: 600 }, (_, id) => `${id}`)
  const request = { path: fileOf(ids.map((id) => row(id))), dataset: 'many' }
  const [first, second] = await Promise.all([importPath(wb, request), importPath(wb, request)])
  expect(first.imported + second.imported).toBe(600)
  expect((await seedsOf('many')).map(({ sourceId }) => sourceId)).toEqual(ids)
})

it('stops when it is cancelled, and adds the rest when it is run again', async () => {
  const request = { path: fileOf(Array.from({ length: 400 }, (_, id) => row(id))), dataset: 'halt' }
  const stop = new AbortController()
  const first = await importPath(wb, {
    ...request,
    signal: stop.signal,
    onProgress: () => stop.abort(),
  })
  expect(first.cancelled).toBe(true)
  expect(first.imported).toBeLessThan(100)
  expect(await importPath(wb, request)).toMatchObject({
    imported: 400 - first.imported,
    unchanged: first.imported,
  })
})

it('brings back lineage, rollouts and all that a review holds', async () => {
  const line = { format: 'verievol-traces', sourceId: 's', images: ['a.png'], events: [] }
  const made = { ...line, verdict: 'accepted', answer: '7', seed: { question: 'Easy?' } }
  const createdAt = '2026-01-02T03:04:05.678Z'
  const regions = [{ image: 'a'.repeat(64), left: 1, top: 2, right: 3, bottom: 4 }]
  const child = {
    question: 'Hardest?',
    round: 2,
    parent: { evolved: true, question: 'Harder?', choices: [] },
    rollouts: [{ key: 'k', model: 'm', answers: ['7', '8'], simulated: false, createdAt }],
    reviews: [
      { decision: 'flag', note: 'Look here.', regions },
      { decision: 'blind-answer', answer: '6' },
      { decision: 'accept', answer: '7', ruling: true },
    ].map((review, index) => ({ id: `r${index}`, reviewer: 'r', createdAt, ...review })),
  }
  const file = fileOf([
    { ...made, question: 'Harder?' },
    { ...made, ...child },
  ])
  await importPath(wb, { path: file, dataset: 'lineage' })
  const out = folderWith()
  await exportDataset(wb, { dataset: 'lineage', format: 'traces', out })
  expect(readLines(out, 'traces.jsonl')).toMatchObject([
    { round: 1, parent: null, rollouts: [], flags: [] },
    { ...child, flags: ['flagged'] },
  ])
  expect(await wb.db.sample.findFirst({ where: { question: 'Hardest?' } })).toMatchObject({
    passRate: 0.5,
  })
  expect(await importPath(wb, { path: out, dataset: 'lineage' })).toMatchObject({ imported: 0 })
})

it('imports seeds from memory', async () => {
  const seeds = [{ sourceId: 'd', question: 'Why?', choices: [], answer: '1', images: [dark] }]
  expect(await importSeeds(wb, 'drawn', seeds)).toMatchObject({ imported: 1, unchanged: 0 })
  expect(await importSeeds(wb, 'drawn', seeds)).toMatchObject({ imported: 0, unchanged: 1 })
})
