import { readFileSync, rmSync } from 'node:fs'
import path from 'node:path'
import { parse } from 'csv-parse/sync'
import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } from 'hyparquet'
import sharp from 'sharp'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { greyPng, jsonLines, readLines, scratchFolders } from '@/test/source-files'
import { addReview, addSample as storeSample } from '@/test/stored-samples'
import { temporaryWorkbench } from '@/test/workbench'
import { exportDataset } from './export'
import { importPath } from '../import/import'

const folderWith = scratchFolders()
const picture = await greyPng(10)
const events = [{ kind: 'fault', path: 'fault', message: 'Kept whole: \0 \ud83d \u2028' }]
let wb
beforeAll(async () => {
  wb = await temporaryWorkbench()
})
afterAll(() => wb.close())

const addSample = (dataset, sourceId, attempts, more = {}) =>
  storeSample(wb, dataset, sourceId, attempts, { events, ...more })
const review = (...args) => addReview(wb, ...args)

async function exported(dataset: string, format: string, more = {}) {
  const out = folderWith()
  return { out, ...(await exportDataset(wb, { dataset, format, out, ...more })) }
}

describe('trainer formats', () => {
  beforeAll(async () => {
    const add = (...args) => addSample('mixed', ...args)
    await add('plain', [{}])
    const choices = ['red', 'blue <video>']
    await add('choice', [{ answer: 'red' }], {
      seed: { choices },
      contract: { kind: 'choice', choices },
    })
    await review((await add('relabelled', [{}]))[0], 'relabel', { answer: '8' })
    await review((await add('overridden', [{ verdict: 'rejected' }]))[0], 'accept')
    await review((await add('refused', [{}]))[0], 'reject')
    await add('rejected', [{ verdict: 'rejected' }])
    await add('conflict', [{}], { seed: { answer: '9' } })
    await add('simulated', [{ simulated: true }])
    await add('essay', [{ answer: 'It grows' }], { contract: { kind: 'rationale' } })

    const gone = await wb.images.put(await greyPng(77))
    await add('gone', [{}], { seed: { images: [await greyPng(77)] } })
    rmSync(path.join(wb.env.home, 'images', gone.hash.slice(0, 2), gone.hash))
    const [settled] = await add('settled', [{}])
    await wb.db.seed.updateMany({
      where: { sourceId: 'settled' },
      data: { missingImages: ['b.png'] },
    })
    await review(settled, 'accept', { shownDoubts: ['missing-image'] })
  })

  const reasons = ({ leftOut }) =>
    Object.fromEntries(leftOut.map(({ reason, count }) => [reason, count]))
  const always = {
    'Rejected by a reviewer.': 1,
    'Rejected by a gate, or lost selection.': 1,
    'Held for review. The answer is not the one that came with the seed.': 1,
    'Made by the simulated model. Tick “Include simulated samples”, or give --include-simulated.': 1,
    'An image is missing.': 2,
  }

  it('give LLaMA-Factory the samples that are in and have a rationale', async () => {
    const result = await exported('mixed', 'llama-factory')
    expect(reasons(result)).toEqual({
      ...always,
      'No rationale reaches the label, and SFT needs one.': 1,
    })
    const { mixed } = JSON.parse(readFileSync(path.join(result.out, 'dataset_info.json'), 'utf8'))
    const rows = readLines(result.out, mixed.file_name)
    expect(rows.map((row) => row.source_id)).toEqual(['plain', 'choice', 'overridden', 'essay'])
    expect(rows[1].messages).toEqual([
      {
        role: 'user',
        content: expect.stringMatching(/^<image>How many\?\nA\. red\nB\. blue \[video\]\n\n/),
      },
      { role: 'assistant', content: 'Three and four.\n\n\\boxed{A}' },
    ])
    expect(readFileSync(path.join(result.out, rows[0].images[0]))).toEqual(picture)
  })

  it('give verl the samples that are in and have a checker, with no rationale', async () => {
    const result = await exported('mixed', 'verl')
    expect(reasons(result)).toEqual({
      ...always,
      'No checker: a free-form answer cannot be graded by rule.': 1,
    })
    expect(result.notes.join()).toContain('have no pass rate')
    const file = await asyncBufferFromFile(path.join(result.out, 'train.parquet'))
    const rows = await parquetReadObjects({ file, utf8: false })
    expect(
      rows.map((row) => [
        row.extra_info.source_id,
        row.reward_model.ground_truth,
        row.extra_info.overridden,
      ]),
    ).toEqual([
      ['plain', '7', false],
      ['choice', 'A', false],
      ['relabelled', '8', true],
      ['overridden', '7', true],
    ])
    expect(Buffer.from(rows[0].images[0].bytes)).toEqual(picture)
    expect(JSON.parse(rows[0].extra_info.checker)).toEqual({ kind: 'number' })
    expect(JSON.stringify(rows)).not.toContain('Three and four')
    const [{ key, value }] = (await parquetMetadataAsync(file)).key_value_metadata
    expect([key, JSON.parse(value).info.features.images]).toEqual([
      'huggingface',
      [{ _type: 'Image' }],
    ])
  })

  it('take simulated samples when asked, and say so', async () => {
    expect(await exported('mixed', 'verl', { includeSimulated: true })).toMatchObject({
      rows: 5,
      notes: expect.arrayContaining([expect.stringContaining('simulated model')]),
    })
  })

  it('narrow every format to a selection', async () => {
    const selection = { dataset: 'mixed', filter: { verdict: 'rejected' } }
    const idsIn = async (format, file) =>
      readLines((await exported('mixed', format, { selection })).out, file).map(
        (row) => row.sourceId,
      )
    expect(await idsIn('traces', 'traces.jsonl')).toEqual(['overridden', 'rejected'])
    expect(await idsIn('seeds', 'seeds.jsonl')).toEqual(['overridden', 'rejected'])
    expect(await idsIn('rows', 'rows.jsonl')).toEqual(['overridden'])
    expect(await exported('mixed', 'csv', { selection })).toMatchObject({ rows: 2 })
  })

  it('refuse a stage that a trainer lacks, and a policy that a format would ignore', async () => {
    await expect(exported('mixed', 'easyr1', { stage: 'sft' })).rejects.toThrow('no SFT stage')
    const policy = { excludeContacts: true }
    await expect(exported('mixed', 'traces', { policy })).rejects.toThrow('takes no policy')
  })

  it('leave no row of an earlier export once its sample is rejected', async () => {
    const [attempt] = await addSample('shrinking', 'a', [{}])
    const { out } = await exported('shrinking', 'verl')
    await review(attempt, 'reject')
    expect(await exported('shrinking', 'verl', { out })).toMatchObject({ rows: 0 })
    expect(
      await parquetReadObjects({
        file: await asyncBufferFromFile(path.join(out, 'train.parquet')),
      }),
    ).toEqual([])
  })
})

it('writes a CSV in which no cell is a formula', async () => {
  const questions = ['=1+1', '@SUM(A1)', '+1', '-1', '\t=2', 'a;=3', '图 "x",\ny']
  for (const [at, question] of questions.entries())
    await addSample('table', `=${at}`, [{}], { question })
  const text = readFileSync(path.join((await exported('table', 'csv')).out, 'samples.csv'), 'utf8')
  expect(text).toMatch(/^\uFEFF"sample",/)
  expect(text).toContain('"a;=3"')
  const rows = parse(text, { bom: true, columns: true })
  expect(rows.map((row) => row.question)).toEqual(questions.map((q, at) => (at < 5 ? `'${q}` : q)))
  expect(rows[0]).toMatchObject({ source_id: "'=0", label: '7', state: 'in', simulated: 'false' })
})

describe('our own formats', () => {
  beforeAll(async () => {
    const seed = { question: 'Seed? (A) x (B) y ', answer: '2', extra: { level: [1], version: 9 } }
    const attempts = [
      { verdict: 'rejected', checks: { verify: 'fail' }, confidence: 0.5 },
      { simulated: true },
      { verdict: 'failed', answer: null },
    ]
    const [first, second] = await addSample('own', 'evolved', attempts, {
      seed,
      question: 'Harder?',
      topic: 't',
      route: 'r',
      operator: 'o',
    })
    await review(first, 'undo', { undoes: await review(first, 'reject', { errorType: 'VG' }) })
    await review(second, 'relabel', { answer: '8' })
    await addSample('own', 'conflict', [{}], { seed: { answer: '9' } })
    await addSample('own', 'running', [{ verdict: 'pending', answer: null }])
    await addSample('own', 'untried', [])
    const incomplete = jsonLines({
      id: 'lost',
      question: 'Which?',
      choices: ['C', 'A'],
      answer: 'A. C',
      image: 'lost.png',
      licence: 'MIT',
    })
    await importPath(wb, { path: folderWith({ 's.jsonl': incomplete }), dataset: 'own' })
  })

  it('bring seeds back as they were', async () => {
    const { out } = await exported('own', 'seeds')
    expect(await importPath(wb, { path: out, dataset: 'own' })).toMatchObject({
      format: 'seeds',
      imported: 0,
      unchanged: 5,
    })
    await importPath(wb, { path: out, dataset: 'own-seeds' })
    const seedsOf = (name) =>
      wb.db.seed.findMany({
        where: { dataset: { name } },
        omit: { id: true, datasetId: true },
        orderBy: { id: 'asc' },
      })
    expect(await seedsOf('own-seeds')).toEqual(await seedsOf('own'))
  })

  it('bring traces back with their history, also into a second dataset and home again', async () => {
    const { out, leftOut } = await exported('own', 'traces')
    expect(leftOut).toEqual([{ reason: expect.stringContaining('no sample yet'), count: 1 }])
    const lines = readLines(out, 'traces.jsonl')
    expect(lines).toMatchObject([
      {
        question: 'Harder?',
        operator: 'o',
        verdict: 'accepted',
        answer: '7',
        label: '8',
        simulated: true,
        events,
        seed: { answer: '2' },
        otherAttempts: [{ attempt: 1 }, { attempt: 3 }],
        reviews: [{ errorType: 'VG' }, { decision: 'undo' }, { attempt: 2 }],
      },
      { state: 'held', flags: ['supplied-conflict'] },
      { verdict: 'pending' },
      { verdict: 'pending' },
    ])
    expect(await importPath(wb, { path: out, dataset: 'copy' })).toMatchObject({
      format: 'traces',
      imported: 4,
    })

    const copy = await exported('copy', 'traces')
    const withoutIds = ({ reviews, ...line }) => ({
      ...line,
      reviews: reviews.map(({ id, undoes, ...rest }) => ({
        ...rest,
        undoes: reviews.findIndex((other) => other.id === undoes),
      })),
    })
    expect(readLines(copy.out, 'traces.jsonl').map(withoutIds)).toEqual(lines.map(withoutIds))
    for (const path of [out, copy.out])
      for (const dataset of ['own', 'copy'])
        expect(await importPath(wb, { path, dataset })).toMatchObject({ imported: 0, unchanged: 4 })
  })

  it('hold a sample whose two copies were reviewed apart, and disagree', async () => {
    const [here] = await addSample('here', 'a', [{}])
    await importPath(wb, { path: (await exported('here', 'traces')).out, dataset: 'there' })
    const sampleIn = (name) => wb.db.sample.findFirst({ where: { dataset: { name } } })
    await review((await sampleIn('there')).currentAttemptId, 'accept')
    await review(here, 'reject')
    for (const [from, dataset] of [
      ['there', 'here'],
      ['here', 'there'],
    ]) {
      const request = { path: (await exported(from, 'traces')).out, dataset }
      expect(await importPath(wb, request)).toMatchObject({ imported: 1 })
      expect(await sampleIn(dataset)).toMatchObject({
        state: 'held',
        doubts: ['reviewers-disagree'],
      })
      expect(await importPath(wb, request)).toMatchObject({ imported: 0 })
    }
  })

  it('are refused when a later version wrote them', async () => {
    const folder = folderWith({
      'seeds.jsonl': jsonLines({ format: 'verievol-seeds', version: 2 }),
    })
    await expect(importPath(wb, { path: folder, dataset: 'later' })).rejects.toThrow(
      'A newer VeriEvol',
    )
  })
})

it('shrinks a photograph for verl, which would drop its row, unless the label is a box on it', async () => {
  const images = [await greyPng(90, 4000, 3000)]
  await addSample('photos', 'large', [{}], { seed: { images } })
  await addSample('photos', 'small', [{}])
  await addSample('photos', 'boxed', [{ answer: '[10, 10, 3000, 2000]' }], {
    seed: { images },
    contract: { kind: 'region' },
  })
  const { out } = await exported('photos', 'verl')
  const file = await asyncBufferFromFile(path.join(out, 'train.parquet'))
  const rows = await parquetReadObjects({ file, utf8: false })
  const sizes = await Promise.all(rows.map(({ images }) => sharp(images[0].bytes).metadata()))
  expect(sizes.map(({ width, height }) => [width, height])).toEqual([
    [1463, 1097],
    [200, 100],
    [4000, 3000],
  ])
})
