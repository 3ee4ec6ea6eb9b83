import { randomUUID } from 'node:crypto'
import { readFile, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { parquetReadObjects } from 'hyparquet'
import { afterAll, expect, test } from 'vitest'
import { calibrationOf } from '@/server/services/runs/calibration'
import { estimateRun } from '@/server/services/runs/estimate'
import { addExampleSeeds } from '@/server/services/example'
import { exportDataset } from '@/server/services/export/export'
import { importPath } from '@/server/services/import/import'
import { importRollouts } from '@/server/services/import/rollouts'
import { launchRun } from '@/server/services/runs/launch'
import { countOpenWork } from '@/server/services/runs/open-work'
import { submitReview } from '@/server/services/review/reviews'
import { followRun } from '@/server/services/runs/run-progress'
import { soundScript } from '@/test/replies'
import { raw, scriptedEndpoint } from '@/test/scripted-endpoint'
import { addSeeds } from '@/test/seeds'
import { temporaryWorkbench } from '@/test/workbench'
import { startWorker } from './worker'

const endpoint = await scriptedEndpoint(soundScript())
const wb = await temporaryWorkbench({ baseUrl: endpoint.baseUrl, model: 'scripted' })
const worker = startWorker(wb)
afterAll(async () => {
  await worker.stop()
  endpoint.close()
  await wb.close()
})

const run = async (request) =>
  followRun(
    wb,
    (await launchRun(wb, { endpoint: 'practice', retries: 0, ...request })).id,
    new AbortController().signal,
  )

const samplesOf = (name) =>
  wb.db.sample.findMany({
    where: { dataset: { name } },
    include: { parent: true, children: true, tasks: true },
    orderBy: { id: 'asc' },
  })

async function rlRows(dataset, options = {}) {
  const out = path.join(wb.env.home, randomUUID())
  const result = await exportDataset(wb, {
    dataset,
    format: 'verl',
    out,
    includeSimulated: true,
    ...options,
  })
  const file = new Uint8Array(await readFile(path.join(out, 'train.parquet'))).buffer
  return {
    ...result,
    infos: (await parquetReadObjects({ file, columns: ['extra_info'] })).map(
      (row) => row.extra_info,
    ),
  }
}

test(
  'a default run on 40 practice figures uses many operators, and costs about what was estimated',
  { timeout: 600_000 },
  async () => {
    await addExampleSeeds(wb, { dataset: 'forty', count: 40, seed: 7 })
    const request = { dataset: 'forty', mode: 'evolve', endpoint: 'practice' }
    const estimate = await estimateRun(wb, request)
    const { calls } = await run(request)
    const accepted = (await samplesOf('forty')).filter(({ verdict }) => verdict === 'accepted')
    expect(accepted.length).toBeGreaterThanOrEqual(15)
    expect(new Set(accepted.map(({ operator }) => operator)).size).toBeGreaterThanOrEqual(8)
    expect(Math.abs(Math.log(calls / estimate.calls))).toBeLessThan(Math.log(1.4))
  },
)

test(
  'two rounds with rollouts fill the funnel, and only in-band samples seed the second',
  { timeout: 600_000 },
  async () => {
    await addExampleSeeds(wb, { dataset: 'rounds', count: 8, seed: 8 })
    await run({ dataset: 'rounds', mode: 'evolve', rounds: 2, draws: 4, adaptive: true })
    const samples = await samplesOf('rounds')
    const isInBand = ({ passRate }) => passRate > 0 && passRate < 1
    const [first, second] = [1, 2].map((n) =>
      samples.filter(({ round, state }) => round === n && state === 'in'),
    )
    expect(new Set(first.map(isInBand))).toEqual(new Set([true, false]))
    expect(first.map(({ tasks }) => tasks.some(({ kind }) => kind === 'evolution'))).toEqual(
      first.map(isInBand),
    )
    expect(second.length).toBeGreaterThan(0)
    for (const { parent, seedId, passRate } of second) {
      expect(parent).toMatchObject({ round: 1, seedId })
      expect(passRate).not.toBeNull()
    }
    expect(Math.max(...samples.map(({ round }) => round))).toBe(2)
    expect((await rlRows('rounds')).infos.map((info) => info.pass_rate)).toEqual(
      samples.filter((s) => s.state === 'in' && isInBand(s)).map((s) => s.passRate),
    )

    const out = path.join(wb.env.home, 'rounds')
    await exportDataset(wb, { dataset: 'rounds', format: 'traces', out })
    await importPath(wb, { path: out, dataset: 'copy' })
    const shape = (all) =>
      all.map(({ question, round, parent, passRate }) => [
        question,
        round,
        parent?.question,
        passRate,
      ])
    expect(shape(await samplesOf('copy'))).toEqual(shape(samples))
    expect(await importPath(wb, { path: out, dataset: 'rounds' })).toMatchObject({ imported: 0 })
  },
)

test('N rollouts are N requests, a fault is no wrong draw, and a relabel scores them again', async () => {
  const request = { dataset: 'drawn', endpoint: 'environment' }
  await addSeeds(wb, 'drawn', 2)
  await run({ ...request, mode: 'verify' })
  endpoint.asked = []
  endpoint.script.other = ({ text, body }) =>
    text.includes('Figure 2') && body.seed % 4 === 0
      ? raw(500, { error: { message: 'down' } })
      : `So \\boxed{${body.seed % 4 === 0 ? '84/2' : 13}}`
  expect((await run({ ...request, mode: 'rollouts', draws: 8 })).tasks.rollouts).toMatchObject({
    done: 1,
    failed: 1,
  })
  const draws = endpoint.asked.filter(({ text }) => text.includes('Figure 1'))
  expect(new Set(draws.map(({ body }) => body.seed)).size).toBe(8)
  expect(new Set(draws.map(({ body }) => JSON.stringify(body.messages))).size).toBe(1)

  const [scored, failed] = await samplesOf('drawn')
  expect([scored.passRate, scored.priority, failed.passRate]).toEqual([0.25, 0.75, null])
  expect(await countOpenWork(wb, { ...request, mode: 'rollouts' })).toBe(1)
  const relabel = { decision: 'relabel', answer: '13', rationale: null, shownDoubts: [] }
  await submitReview(wb, { id: randomUUID(), attemptId: scored.currentAttemptId, ...relabel })
  expect((await samplesOf('drawn'))[0].passRate).toBe(0.75)
})

test("a user's own rollouts import, set the RL band, and order the next round", async () => {
  const request = { dataset: 'own', endpoint: 'environment' }
  await addSeeds(wb, 'own', 4)
  await run({ ...request, mode: 'verify' })
  const [easy, hard, low, even] = (await samplesOf('own')).map(({ id }) => id)
  const [right, wrong] = ['It is \\boxed{42}', 'It is 13, or 42']
  const lines = [
    { sample_id: easy, responses: [right, right] },
    { extra_info: { sample_id: hard }, output: wrong },
    {
      'Sample ID': `${low}`,
      completions: [right, wrong, wrong, wrong].map((content) => [{ role: 'assistant', content }]),
    },
    { sample_id: even, response: right },
    { sample_id: 99999, response: right },
    { sample_id: even, response: '' },
    { sample_id: even },
  ]
  const file = path.join(wb.env.home, 'rollouts.jsonl')
  await writeFile(file, `\ufeff${lines.map((line) => JSON.stringify(line)).join('\r\n')}`)
  expect(await importRollouts(wb, { path: file, dataset: 'own' })).toMatchObject({
    imported: 4,
    skipped: [
      { row: 5, reason: expect.stringContaining('no sample 99999') },
      { row: 7, reason: expect.stringContaining('"response"') },
    ],
  })
  expect(await importRollouts(wb, { path: file, dataset: 'own' })).toMatchObject({
    imported: 0,
    unchanged: 4,
  })
  expect((await samplesOf('own')).map(({ passRate }) => passRate)).toEqual([1, 0, 0.25, 0.5])
  expect((await rlRows('own')).infos.map((info) => info.sample_id)).toEqual([low, even])
  expect((await rlRows('own', { band: { min: 0.3 } })).infos.map((info) => info.sample_id)).toEqual(
    [even],
  )

  const next = { ...request, mode: 'evolve', from: 'samples' }
  expect(await countOpenWork(wb, next)).toBe(2)
  await run({ ...next, limit: 1, candidates: 1 })
  expect((await samplesOf('own')).flatMap(({ parentId }) => parentId ?? [])).toEqual([even])
})

test('a launch takes only the seeds that it names', async () => {
  await addSeeds(wb, 'chosen', 12)
  const count = (seeds) => countOpenWork(wb, { dataset: 'chosen', mode: 'verify', seeds })
  const { id } = await wb.db.seed.findFirst({ where: { dataset: { name: 'chosen' } } })
  const choices = [
    { search: 'FIGURE 1' },
    { search: '%' },
    { ids: [id, 1] },
    { form: 'open' },
    { form: 'multiple-choice' },
  ]
  expect(await Promise.all(choices.map(count))).toEqual([4, 0, 1, 12, 0])
})

test('calibration compares four configurations on the same seeds, and makes no sample', async () => {
  await addExampleSeeds(wb, { dataset: 'known', count: 8, seed: 9 })
  const { id } = await run({ dataset: 'known', mode: 'calibrate', limit: 6 })
  const { seeds, configurations } = await calibrationOf(wb, id)
  expect(seeds).toBe(6)
  expect(configurations.map(({ configuration, accuracy }) => [configuration, accuracy.of])).toEqual(
    [
      ['raw', 6],
      ['single', 6],
      ['voting', 6],
      ['full', 6],
    ],
  )
  expect(configurations[0].calls).toBe(1)
  expect(configurations[3].accuracy.count).toBeGreaterThanOrEqual(4)
  expect(await samplesOf('known')).toEqual([])
  await expect(run({ dataset: 'chosen', mode: 'calibrate' })).rejects.toThrow(/known answer/)
})
