import path from 'node:path'
import { afterAll, beforeAll, expect, it } from 'vitest'
import { eventsOf } from '@/core/trace/events'
import {
  greyPng,
  htvFiles,
  htvResult,
  htvTrace,
  jsonLines,
  scratchFolders,
} from '@/test/source-files'
import { solverRun, toolStep, verifierRun, writeFiles } from '@/test/source-files'
import { temporaryWorkbench } from '@/test/workbench'
import { importPath } from './import'
import { unpackTrace } from '../traces'

const folderWith = scratchFolders()
let wb
beforeAll(async () => {
  wb = await temporaryWorkbench()
})
afterAll(() => wb.close())

async function samplesOf(name: string) {
  const samples = await wb.db.sample.findMany({
    where: { dataset: { name } },
    include: { seed: true, currentAttempt: { include: { trace: true } } },
    orderBy: { id: 'asc' },
  })
  return samples.map((sample) => ({
    ...sample,
    events: unpackTrace(sample.currentAttempt.trace.body),
  }))
}

it("takes the source's verdicts as they are, from any part of the run", async () => {
  const traces = [
    htvTrace({ sample_id: 'a 图/1' }),
    htvTrace({ sample_id: 'b' }, { accepted: false }),
  ]
  const crashed = { task: { ...traces[0].task, sample_id: 'c' }, error: 'Timeout: no reply' }
  const run = folderWith({
    ...(await htvFiles(...traces, crashed)),
    'outputs/results.jsonl': jsonLines(...traces.map(htvResult)),
    'tasks.jsonl': jsonLines(...[...traces, crashed].map(({ task }) => task)),
  })
  expect(await importPath(wb, { path: run, dataset: 'run' })).toMatchObject({
    format: 'htv-run',
    imported: 3,
    skipped: [],
  })
  const samples = await samplesOf('run')
  expect(samples).toMatchObject([
    {
      key: 'seed',
      verdict: 'accepted',
      state: 'in',
      answer: '7',
      rationale: 'It comes to 7.',
      seed: { sourceId: 'a 图/1', answer: null },
    },
    { verdict: 'rejected', state: 'out', answer: '7', failedChecks: ['verify'] },
    { verdict: 'failed', events: [{ kind: 'fault', message: 'Timeout: no reply' }] },
  ])
  expect(samples[0].currentAttempt.checks).toEqual({
    schema: 'pass',
    verify: 'pass',
    consensus: 'pass',
  })
  for (const part of ['.', 'outputs', 'outputs/results.jsonl', 'tasks.jsonl'])
    expect(await importPath(wb, { path: path.join(run, part), dataset: 'run' })).toMatchObject({
      imported: 0,
      unchanged: 3,
      missingImages: 0,
    })
})

it('reads results that were saved as one array, or not at all', async () => {
  const trace = htvTrace({ sample_id: 'x' })
  const files = await htvFiles(trace)
  for (const [dataset, results] of [
    ['array', JSON.stringify([htvResult(trace)], null, 2)],
    ['killed', ''],
  ]) {
    const run = folderWith({ ...files, 'outputs/results.jsonl': results })
    expect(await importPath(wb, { path: run, dataset })).toMatchObject({ imported: 1, skipped: [] })
  }
})

it('knows a trace that was saved again, and adds one from another run', async () => {
  const trace = htvTrace({ sample_id: 'x' })
  const imported = async (trace) =>
    (await importPath(wb, { path: folderWith(await htvFiles(trace)), dataset: 'again' })).imported
  expect(await imported(trace)).toBe(1)
  expect(await imported(Object.fromEntries(Object.entries(trace).reverse()))).toBe(0)
  expect(await imported(htvTrace({ sample_id: 'x' }, { answer: '8' }))).toBe(1)
  expect(await samplesOf('again')).toMatchObject([
    { state: 'held', doubts: ['attempts-contradict'] },
  ])
})

it('gives the events of a native trace, with stale paths and boxes on the original', async () => {
  const image_path = 'C:\\old\\run\\images\\a.png'
  const bbox = [20, 10, 60, 50]
  const steps = [
    toolStep('inspect_image', { image_path }, { width: 200, height: 100 }, { automatic: true }),
    toolStep('crop_image', { image_path, bbox }, { bbox }, { artifacts: ['/old/crop.png'] }),
    { action: 'ponder' },
  ]
  const probe = toolStep(
    'measure_region',
    { image_path: '/old/crop.png' },
    { bbox: [0, 0, 10, 10] },
  )
  const trace = htvTrace(
    { sample_id: 'x', images: [image_path] },
    {
      accepted: false,
      solver_primary: solverRun('7', { steps, evidence: [{ source: 'bar', content: '7', bbox }] }),
      solver_secondary: solverRun(null),
      candidate_verifiers: { solver_primary: verifierRun(['It is 6.'], [probe]) },
    },
  )
  await importPath(wb, { path: folderWith(await htvFiles(trace)), dataset: 'events' })
  const [{ events, seed }] = await samplesOf('events')
  expect(events.map(({ kind, path }) => `${kind} ${path}`)).toEqual([
    'tool-call solver/primary/turn/0/tool/1',
    'model-call solver/primary/turn/1',
    'tool-call solver/primary/turn/1/tool',
    'foreign solver/primary/step/3',
    'model-call solver/primary/turn/2',
    'hypothesis solver/primary',
    'model-call solver/secondary/turn/1',
    'hypothesis solver/secondary',
    'model-call verifier/1/turn/1',
    'tool-call verifier/1/turn/1/tool',
    'verifier-report verifier/1',
    'check gate/schema',
    'check gate/verify',
    'check gate/consensus',
    'foreign source',
  ])
  const corner = { image: seed.images[0], left: 20, top: 10 }
  expect(eventsOf(events, 'hypothesis')).toMatchObject([
    { answer: '7', evidence: [{ region: { ...corner, right: 60, bottom: 50 } }] },
    { status: 'abstained' },
  ])
  expect(eventsOf(events, 'verifier-report')).toMatchObject([
    {
      outcome: 'refuted',
      counterEvidence: [
        { value: 'It is 6.', region: null },
        { region: { ...corner, right: 30, bottom: 20 } },
      ],
    },
  ])
})

it('puts context and options where our solvers see them, and keeps assertions as data', async () => {
  const constraints = { python_assertions: ['1 / 0'] }
  const run = await htvFiles(
    htvTrace(
      {
        sample_id: '1',
        question: 'When?\nA. May\nB. June',
        choices: ['A', 'B'],
        context: 'In 2020.',
        constraints,
      },
      { answer: 'b' },
    ),
    // The source matches the text of a choice, never its place.
    htvTrace({ sample_id: '2', choices: ['C', 'A'] }, { answer: 'A' }),
  )
  await importPath(wb, { path: folderWith(run), dataset: 'options' })
  expect(await samplesOf('options')).toMatchObject([
    {
      question: 'When?\n\nIn 2020.',
      choices: ['May', 'June'],
      answer: 'B',
      seed: { extra: { constraints } },
    },
    { choices: ['C', 'A'], answer: 'B' },
  ])
})

it('recovers results whose trace is gone, and reports what it cannot', async () => {
  const [first, second] = ['First?', 'Second?'].map((question) =>
    htvTrace({ sample_id: 'twice', question }),
  )
  const [broken, lost] = ['broken', 'lost'].map((sample_id) => htvTrace({ sample_id }))
  const run = folderWith({
    ...(await htvFiles(second)),
    'outputs/broken/trace.json': '{"task": ',
    'results.jsonl': jsonLines(...[first, second, broken, lost].map(htvResult)),
    'tasks.jsonl': jsonLines(first.task, second.task, broken.task),
  })
  expect((await importPath(wb, { path: run, dataset: 'gone' })).skipped).toEqual([
    {
      row: path.join('outputs', 'broken', 'trace.json'),
      reason: expect.stringContaining('not valid JSON'),
    },
    { row: 'results.jsonl:4', reason: expect.stringContaining('"lost"') },
  ])
  expect(await samplesOf('gone')).toMatchObject([
    { question: 'Second?', verdict: 'accepted' },
    { question: 'First?', verdict: 'accepted' },
  ])
})

it('holds a sample whose image is another size than the source saw, until the right one comes', async () => {
  const steps = [
    toolStep('inspect_image', { image_path: 'images/a.png' }, { width: 50, height: 40 }),
  ]
  const run = folderWith(
    await htvFiles(htvTrace({ sample_id: 'x' }, { solver_primary: solverRun('7', { steps }) })),
  )
  expect(await importPath(wb, { path: run, dataset: 'size' })).toMatchObject({ missingImages: 1 })
  expect(await samplesOf('size')).toMatchObject([{ state: 'held', doubts: ['missing-image'] }])
  writeFiles(run, { 'images/a.png': await greyPng(10, 50, 40) })
  await importPath(wb, { path: run, dataset: 'size' })
  const [sample, ...others] = await samplesOf('size')
  expect([sample.state, others]).toEqual(['in', []])
  expect(eventsOf(sample.events, 'tool-call')[0].result.region).toMatchObject({
    right: 50,
    bottom: 40,
  })
})

it('reads above an output folder only what the tasks file there names', async () => {
  const files = {
    ...(await htvFiles(htvTrace({ sample_id: 'x', images: ['images/a.png', 'private.png'] }))),
    'private.png': await greyPng(99),
  }
  const missing = async (more) =>
    (
      await importPath(wb, {
        path: path.join(folderWith({ ...files, ...more }), 'outputs'),
        dataset: 'up',
      })
    ).missingImages
  expect(await missing({})).toBe(2)
  expect(
    await missing({ 'tasks.jsonl': jsonLines({ sample_id: 'x', images: ['images/a.png'] }) }),
  ).toBe(1)
})
