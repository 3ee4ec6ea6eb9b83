import { afterAll, beforeEach, expect, test, vi } from 'vitest'
import { eventsOf } from '@/core/trace/events'
import { datasetStats } from '@/server/services/datasets'
import { deleteEndpoint, listEndpoints, saveEndpoint } from '@/server/services/endpoints'
import { launchRun } from '@/server/services/runs/launch'
import { countOpenWork } from '@/server/services/runs/open-work'
import { rerunSample } from '@/server/services/runs/rerun'
import { submitReview } from '@/server/services/review/reviews'
import { followRun, runProgress } from '@/server/services/runs/run-progress'
import { cancelRun, pauseRun, resumeRun } from '@/server/services/runs/runs'
import { unpackTrace } from '@/server/services/traces'
import { evolved, judged, solved, soundScript, verified } from '@/test/replies'
import { raw, scriptedEndpoint } from '@/test/scripted-endpoint'
import { addSeeds } from '@/test/seeds'
import { temporaryWorkbench } from '@/test/workbench'
import { startWorker } from './worker'

const endpoint = await scriptedEndpoint()
const wb = await temporaryWorkbench({ baseUrl: endpoint.baseUrl, model: 'scripted' })
const { db } = wb
const workers = [startWorker(wb), startWorker(wb)]
afterAll(async () => {
  await Promise.all(workers.map((worker) => worker.stop()))
  endpoint.close()
  await wb.close()
})

let datasets = 0
let dataset
beforeEach(() => {
  dataset = `set-${++datasets}`
  Object.assign(endpoint, { script: soundScript(), asked: [], mostInFlight: 0 })
})

const eventually = (check) => vi.waitFor(check, { timeout: 60_000 })
const launch = async (request = {}) =>
  (
    await launchRun(wb, {
      dataset,
      mode: 'verify',
      endpoint: 'environment',
      retries: 0,
      ...request,
    })
  ).id

async function settled(id) {
  await followRun(wb, id, new AbortController().signal)
  await eventually(async () => expect((await runProgress(wb, id)).carried).toBe(false))
  return runProgress(wb, id)
}

const samples = () =>
  db.sample.findMany({
    where: { dataset: { name: dataset } },
    include: { attempts: { include: { trace: true }, orderBy: { id: 'asc' } } },
    orderBy: { id: 'asc' },
  })

/** Makes a role wait until it is let go. */
function holdBack(role, only = () => true) {
  let release
  const gate = new Promise((resolve) => (release = resolve))
  const line = endpoint.script[role]
  endpoint.script[role] = async (ask) => (only(ask) && (await gate), line)
  return release
}

test('two workers verify each seed once, within the concurrency, and leave no journal', async () => {
  await addSeeds(wb, dataset, 12)
  const release = holdBack('solver')
  const id = await launch({ concurrency: 3 })
  await eventually(() => expect(endpoint.asked).toHaveLength(3))
  release()
  expect(await settled(id)).toMatchObject({
    state: 'done',
    samples: { accepted: 12 },
    calls: 48,
    promptTokens: 480,
    simulated: false,
  })
  expect(endpoint.asked).toHaveLength(48)
  expect(endpoint.mostInFlight).toBe(3)
  expect(await db.step.count()).toBe(0)
  expect(await datasetStats(wb, dataset)).toMatchObject({ samples: 12, in: 12 })
  await expect(launch()).rejects.toThrow(/No seed is left/)
})

test('the supplied answer is hidden from every role, and a conflict with it holds the sample', async () => {
  await addSeeds(wb, dataset, 1, '9317')
  await settled(await launch())
  expect(
    endpoint.asked.filter(({ text, body }) =>
      `${text}${body.messages[0].content}`.includes('9317'),
    ),
  ).toEqual([])
  expect(await samples()).toMatchObject([
    { verdict: 'accepted', state: 'held', doubts: ['supplied-conflict'] },
  ])
})

test('an evolve run keeps stopped questions, and a re-run keeps the evolution and its checks', async () => {
  await addSeeds(wb, dataset, 1)
  endpoint.script.evolver = (ask) =>
    evolved(ask.text.includes('<faults>') ? undefined : 'How wide is the circle?')(ask)
  endpoint.script.judge = ({ text }) =>
    judged(text.includes('circle') ? { grounded: { reason: 'No circle.', pass: false } } : {})
  expect(
    await settled(await launch({ mode: 'evolve', candidates: 1, mix: { contracts: ['number'] } })),
  ).toMatchObject({
    tasks: { evolution: { done: 1 } },
    samples: { pending: 0, failed: 0 },
  })
  const [passed, stopped] = await samples()
  expect(stopped).toMatchObject({ verdict: 'rejected', failedChecks: ['grounded'], answer: null })
  expect(Object.keys(passed.attempts[0].checks)).toHaveLength(10)

  await settled((await rerunSample(wb, { sampleId: stopped.id, endpoint: 'environment' })).id)
  const [, again] = await samples()
  expect(again).toMatchObject({
    verdict: 'rejected',
    answer: expect.any(String),
    currentAttemptId: again.attempts[1].id,
  })
  expect(again.failedChecks).toContain('grounded')
  expect(eventsOf(unpackTrace(again.attempts[1].trace.body), 'route')).toHaveLength(1)
})

test('a fault fails the sample, and the retry buys only the missing call', async () => {
  await addSeeds(wb, dataset, 2)
  endpoint.script.verifier = ({ text }) =>
    text.includes('Figure 2') ? raw(500, { error: { message: 'overloaded' } }) : verified()
  const id = await launch()
  expect(await settled(id)).toMatchObject({
    samples: { accepted: 1, rejected: 0, failed: 1 },
    failures: [{ count: 1, reason: expect.stringContaining('500: overloaded') }],
  })
  Object.assign(endpoint, { script: soundScript(), asked: [] })
  await resumeRun(wb, id)
  expect(await settled(id)).toMatchObject({ state: 'done', samples: { accepted: 2, failed: 0 } })
  expect(endpoint.asked.map(({ role }) => role)).toEqual(['verifier'])
})

test('a seed whose image is missing fails without a call', async () => {
  await addSeeds(wb, dataset, 1)
  await db.seed.updateMany({
    where: { dataset: { name: dataset } },
    data: { missingImages: ['b.png'] },
  })
  expect((await settled(await launch())).failures[0].reason).toMatch(/missing: b\.png/)
  expect(endpoint.asked).toEqual([])
})

test('the budget pauses a run at its last call, and raising it wastes none', async () => {
  await addSeeds(wb, dataset, 6)
  const id = await launch({ maxCalls: 9 })
  expect(await settled(id)).toMatchObject({ state: 'paused', calls: 9, samples: { failed: 0 } })
  expect(endpoint.asked).toHaveLength(9)
  await resumeRun(wb, id, { maxCalls: 24 })
  expect(await settled(id)).toMatchObject({ state: 'done', samples: { accepted: 6 } })
  expect(endpoint.asked).toHaveLength(24)
})

test.each([
  // A call uses 15 tokens, at a dollar each.
  ['maxTotalTokens', /budget of tokens/],
  ['maxCost', /budget in dollars/],
])('%s holds with many calls at once, also when resumed unraised', async (budget, reason) => {
  await addSeeds(wb, dataset, 4)
  const prices = { prompt: 1e6, completion: 1e6 }
  await saveEndpoint(wb, { name: budget, baseUrl: endpoint.baseUrl, model: 'm', prices })
  const id = await launch({ endpoint: budget, [budget]: 80 })
  const paused = { state: 'paused', reason: expect.stringMatching(reason), calls: 5, cost: 75 }
  expect(await settled(id)).toMatchObject(paused)
  await resumeRun(wb, id)
  expect(await settled(id)).toMatchObject(paused)
  await resumeRun(wb, id, { [budget]: 240 })
  expect(await settled(id)).toMatchObject({ state: 'done', samples: { accepted: 4 }, cost: 240 })
  expect(endpoint.asked).toHaveLength(16)
})

test('a budget that cannot be measured is refused, or pauses the run at its first call', async () => {
  await addSeeds(wb, dataset, 2)
  await expect(launch({ maxCost: 1 })).rejects.toThrow('scripted has none')
  const content = JSON.stringify(solved())
  endpoint.script.solver = raw(200, { choices: [{ message: { content } }] })
  const { reason } = await settled(await launch({ maxTotalTokens: 1000 }))
  expect([reason, endpoint.asked.length]).toEqual([expect.stringMatching(/does not report/), 1])
})

test('a bad key pauses the run with the cause, and a mended one lets it go on', async () => {
  await addSeeds(wb, dataset, 3)
  const save = (apiKey) =>
    saveEndpoint(wb, { name: 'lab', baseUrl: endpoint.baseUrl, model: 'm', apiKey })
  const bad = await save('sk-bad-key-123')
  expect(JSON.stringify(await listEndpoints(wb))).not.toContain('sk-bad')
  endpoint.script.solver = ({ headers }) =>
    headers.authorization === 'Bearer sk-good-key-123'
      ? solved()
      : raw(401, { error: { message: 'Wrong key' } })
  const id = await launch({ endpoint: 'lab' })
  expect(await settled(id)).toMatchObject({
    state: 'paused',
    reason: expect.stringMatching(/refused the API key/),
    samples: { failed: 0 },
  })
  await deleteEndpoint(wb, bad.id)
  await save('sk-good-key-123')
  await resumeRun(wb, id)
  expect(await settled(id)).toMatchObject({ state: 'done', samples: { accepted: 3 } })
})

test('a role can have an endpoint and a model of its own, and its calls are priced', async () => {
  await addSeeds(wb, dataset, 1)
  const other = await scriptedEndpoint(soundScript())
  const prices = { prompt: 1000, completion: 2000 }
  await saveEndpoint(wb, {
    name: 'second',
    baseUrl: other.baseUrl,
    model: 'big',
    apiKey: 'sk-second-key',
    prices,
  })
  const run = await settled(
    await launch({ roles: { verifier: 'second', reader: 'environment:qwen:7b' } }),
  ).finally(other.close)
  expect(run).toMatchObject({ samples: { accepted: 1 }, cost: 0.02 })
  const seenBy = ({ asked }) =>
    asked.map(({ role, body, headers }) => [role, body.model, headers.authorization])
  expect(seenBy(other)).toEqual([['verifier', 'big', 'Bearer sk-second-key']])
  expect(seenBy(endpoint)).toEqual([
    ['solver', 'scripted', undefined],
    ['solver', 'scripted', undefined],
    ['reader', 'qwen:7b', undefined],
  ])
})

test("an imported task's assertions run in the sandbox, on the verified answer", async () => {
  await addSeeds(wb, dataset, 3)
  const assertions = [
    "float(label['answer']) == metadata['area'] and metadata['ok']",
    "float(label['answer']) > 50",
    "__import__('os').getpid()",
  ]
  for (const [index, assertion] of assertions.entries()) {
    const extra = {
      metadata: { area: 42, ok: true },
      constraints: { python_assertions: [assertion] },
    }
    await db.seed.updateMany({
      where: { dataset: { name: dataset }, sourceId: `s${index + 1}` },
      data: { extra },
    })
  }
  await settled(await launch())
  expect((await samples()).map(({ attempts }) => attempts[0].checks.program)).toEqual([
    'pass',
    'fail',
    'unavailable',
  ])
})

test('two workers that think of the same question at once keep one', async () => {
  await addSeeds(wb, dataset, 2)
  const { images } = await db.seed.findFirst({ where: { dataset: { name: dataset } } })
  await db.seed.updateMany({ where: { dataset: { name: dataset } }, data: { images } })
  const release = holdBack('probe')
  const evolve = () =>
    launch({ mode: 'evolve', limit: 1, candidates: 1, mix: { contracts: ['number'] } })
  const runs = [await evolve(), await evolve()]
  await eventually(() =>
    expect(endpoint.asked.filter(({ role }) => role === 'probe')).toHaveLength(2),
  )
  release()
  await Promise.all(runs.map(settled))
  expect((await samples()).map(({ failedChecks }) => failedChecks).sort()).toEqual([[], ['unique']])
})

test('a pause keeps the calls that were in flight', async () => {
  await addSeeds(wb, dataset, 4)
  const release = holdBack('solver')
  const id = await launch({ concurrency: 2 })
  await eventually(() => expect(endpoint.asked).toHaveLength(2))
  await pauseRun(wb, id)
  release()
  expect(await settled(id)).toMatchObject({ state: 'paused', calls: 2, samples: { pending: 4 } })
  await resumeRun(wb, id)
  expect((await settled(id)).samples.accepted).toBe(4)
  expect(endpoint.asked).toHaveLength(16)
})

test('a cancel keeps what is finished and opens the other seeds again', async () => {
  await addSeeds(wb, dataset, 3)
  const release = holdBack('verifier', ({ text }) => !text.includes('Figure 1'))
  const id = await launch()
  await eventually(async () => expect((await runProgress(wb, id)).samples.accepted).toBe(1))
  expect(await countOpenWork(wb, { dataset, mode: 'verify' })).toBe(0)
  await cancelRun(wb, id)
  expect((await settled(id)).state).toBe('cancelled')
  release()
  expect(await datasetStats(wb, dataset)).toMatchObject({ samples: 1, accepted: 1 })
  expect(await countOpenWork(wb, { dataset, mode: 'verify' })).toBe(2)
  await expect(resumeRun(wb, id)).rejects.toThrow(/cancelled/)
})

test('a re-run does not wait behind a stuck run, draws afresh, and a failed one never becomes current', async () => {
  await addSeeds(wb, dataset, 3)
  await settled(await launch({ limit: 1 }))
  const [{ id: sampleId, currentAttemptId }] = await samples()
  const release = holdBack('solver', ({ text }) => !text.includes('Figure 1'))
  const stuck = await launch({ concurrency: 1 })
  endpoint.script.verifier = raw(500, { error: { message: 'down' } })
  const rerun = await settled((await rerunSample(wb, { sampleId, endpoint: 'environment' })).id)
  expect(rerun).toMatchObject({ calls: 4, samples: { failed: 1 } })
  expect((await samples())[0]).toMatchObject({ verdict: 'accepted', state: 'in', currentAttemptId })
  await cancelRun(wb, stuck)
  release()
  await settled(stuck)
})

test('a label given before the verdict came is held when the verdict differs', async () => {
  await addSeeds(wb, dataset, 1)
  const release = holdBack('solver')
  const id = await launch()
  const [{ currentAttemptId: attemptId }] = await samples()
  await submitReview(wb, {
    id: crypto.randomUUID(),
    attemptId,
    decision: 'relabel',
    answer: '41',
    rationale: null,
    shownDoubts: [],
  })
  release()
  expect((await settled(id)).samples).toMatchObject({ accepted: 1, failed: 0 })
  expect(await samples()).toMatchObject([{ state: 'held', doubts: ['review-contradicted'] }])
})

test('two launches at once never share a seed', async () => {
  await addSeeds(wb, dataset, 4)
  await Promise.all((await Promise.all([launch({ limit: 2 }), launch({ limit: 2 })])).map(settled))
  expect((await samples()).map(({ attempts }) => attempts.length)).toEqual([1, 1, 1, 1])
})
