import sharp from 'sharp'
import { afterAll, expect, it } from 'vitest'
import { practiceSeeds } from '@/server/practice/seeds'
import { scratchFolders } from '@/test/source-files'
import { addReview, addSample } from '@/test/stored-samples'
import { temporaryWorkbench } from '@/test/workbench'
import { exportDataset } from '../export/export'
import { importPath, importSeeds } from '../import/import'
import { datasetStats } from '../datasets'
import { freezeRelease, previewRelease } from '../releases/freeze'
import { countSamples } from '../views/sample-list'
import { checkContamination, contaminationOf, markBenchmark, resolveHit } from './contamination'

const dataset = 'training'
const folderWith = scratchFolders()
const wb = { ...(await temporaryWorkbench()), reviewer: 'local' }
afterAll(() => wb.close())

const LONG =
  'A farmer packs 48 apples into wooden crates holding 6 apples apiece. How many crates stand beside the red barn door?'

it('keeps copies of a benchmark out of releases until they are found different', async () => {
  const figures = []
  for await (const { image } of practiceSeeds({ count: 6, seed: 3 })) figures.push(image)
  const seeds = ['Find x.', 'Find x.', LONG].map((question, at) => ({
    sourceId: `b${at}`,
    question,
    choices: [],
    answer: '1',
    images: [figures[at]],
  }))
  await importSeeds(wb, 'benchmark', seeds)
  const padding = { top: 30, left: 55, right: 10, background: 'black' }
  const add = (id, image, question, evolved?) =>
    addSample(wb, dataset, id, [{}], {
      seed: { images: [image], question },
      ...(evolved && { question: evolved }),
    })
  await add('resized', await sharp(figures[0]).resize(400).jpeg().toBuffer(), 'Why?', 'And then?')
  const [padded] = await add('padded', await sharp(figures[1]).extend(padding).toBuffer(), 'Why?')
  await add('seed', figures[3], LONG.toUpperCase(), 'And then?')
  await add('evolved', figures[4], 'Why?', LONG)
  await add('clean', figures[5], 'Find x.')

  const rows = async () => (await previewRelease(wb, { dataset })).rows
  expect(await rows()).toBe(5)
  await freezeRelease(wb, { dataset, name: 'before' })
  await markBenchmark(wb.db, 'benchmark', true)
  // With no check asked for.
  expect((await freezeRelease(wb, { dataset })).summary).toMatchObject({
    rows: 1,
    leftOut: [{ reason: expect.stringContaining('benchmark'), count: 4 }],
  })
  const exportAs = (format, more = {}) =>
    exportDataset(wb, { dataset, format, out: folderWith(), ...more })
  await expect(exportAs('trl', { release: 'before' })).rejects.toThrow('match a benchmark: 4')
  expect((await exportAs('rows', { release: 'before' })).rows).toBe(5)
  await addReview(wb, padded, 'accept', { shownDoubts: ['benchmark-hit'] })
  expect(await datasetStats(wb, dataset)).toMatchObject({ in: 1, held: 4 })
  expect(await countSamples(wb, { dataset, filter: { flag: 'benchmark-hit' } })).toBe(4)
  const { pairs } = await contaminationOf(wb.db, { dataset, resolved: false })
  expect(
    pairs.map(({ ours, theirs, shares }) => `${ours.title} ${shares} ${theirs.title}`).sort(),
  ).toEqual([
    'evolved question benchmark · b2',
    'padded image benchmark · b1',
    'resized image benchmark · b0',
    'seed question benchmark · b2',
  ])

  await resolveHit(wb, { id: pairs[0].id, isSame: true })
  await resolveHit(wb, { id: pairs[1].id, isSame: false })
  expect(await datasetStats(wb, dataset)).toMatchObject({ in: 2, held: 3 })
  expect(await checkContamination(wb, dataset)).toMatchObject({ samples: 5, barred: 3 })
  expect(await rows()).toBe(2)

  await importSeeds(wb, 'unrun', [seeds[0], { ...seeds[1], images: [figures[5]] }])
  expect(await checkContamination(wb, 'unrun')).toMatchObject({ seeds: 2, barredSeeds: 1 })

  const out = folderWith()
  await exportAs('traces', { out })
  await markBenchmark(wb.db, 'benchmark', false)
  expect(await datasetStats(wb, dataset)).toMatchObject({ in: 5, held: 0 })
  expect(await rows()).toBe(5)
  // As in a data folder that lacks the benchmark.
  await importPath(wb, { path: out, dataset: 'copy' })
  expect(await datasetStats(wb, 'copy')).toMatchObject({ in: 2, held: 3 })
}, 120_000)
