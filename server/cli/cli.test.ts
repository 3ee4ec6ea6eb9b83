import { rm } from 'node:fs/promises'
import { afterAll, describe, expect, test, vi } from 'vitest'
import { runCli, serveCli, spawnCli } from '@/test/cli'
import { temporaryHome } from '@/test/database'
import { soundScript } from '@/test/replies'
import { scriptedEndpoint } from '@/test/scripted-endpoint'
import { openWorkbench } from '@/server/workbench'
import { addSeeds } from '@/test/seeds'

const home = await temporaryHome()
const wb = await openWorkbench({ home })
const practice = await serveCli({}, 'practice-model')
const scripted = await scriptedEndpoint()
afterAll(async () => {
  scripted.close()
  await practice.stop()
  await wb.close()
  await rm(home, { recursive: true })
})

const at = (url, model) => ({ VERIEVOL_HOME: home, OPENAI_BASE_URL: url, VERIEVOL_MODEL: model })
const words = (line) => [...line.split(' '), '--json']
const cli = (line, env = at(practice.url, 'practice')) => runCli(env, ...words(line))

test('drawn seeds go through both modes against the simulated model in a process of its own', async () => {
  expect((await cli('example --dataset drawn --count 8 --seed 3')).json).toMatchObject({
    imported: 8,
  })
  const verify = await cli('run verify --dataset drawn')
  expect(verify).toMatchObject({ code: 0, json: { failed: 0, simulated: true } })
  expect(verify.json.accepted + verify.json.rejected).toBe(8)
  const evolve = (await cli('run evolve --dataset drawn --limit 4')).json
  expect(evolve.accepted).toBeGreaterThan(0)

  const samples = 8 + evolve.accepted + evolve.rejected
  expect((await cli('stats --dataset drawn')).json).toMatchObject({
    seeds: 8,
    samples,
    simulated: samples,
    pending: 0,
    reviewed: 0,
  })
  expect(await cli('run verify --dataset drawn')).toMatchObject({ code: 0, json: { run: null } })
})

test('a release is frozen, compared and exported', async () => {
  const release = (line) => cli(`release ${line} --dataset drawn`)
  expect(await release('--name v0')).toMatchObject({
    code: 2,
    json: { error: expect.stringContaining('simulated') },
  })
  const { rows } = (await release('--include-simulated --preview')).json
  expect((await release('--include-simulated')).json).toMatchObject({ release: 'v1', rows })
  expect((await release('--like v1 --exclude-contacts')).json).toMatchObject({
    release: 'v2',
    policy: { includeSimulated: true, excludeContacts: true },
  })
  expect((await release('diff v1 v2')).json.counts).toMatchObject({ unchanged: rows, removed: 0 })
  const line = `export --dataset drawn --release v1 --format trl --stage sft --out ${home}/out`
  expect((await cli(line)).json).toMatchObject({ rows, stage: 'sft' })
  expect(await cli(`${line} --block-term bar`)).toMatchObject({ code: 2 })
})

test('the simulated model refuses other images, and the run says how to connect a real one', async () => {
  await addSeeds(wb, 'real', 1)
  expect(await cli('run verify --dataset real')).toMatchObject({
    code: 1,
    json: { failed: 1, rejected: 0 },
    stderr: expect.stringContaining('OPENAI_BASE_URL'),
  })
})

test.each([
  ['SIGKILL', 2],
  ['SIGINT', 0],
])(
  'after %s, resume finishes the run and repeats %i calls that were in flight',
  async (signal, repeats) => {
    await addSeeds(wb, signal, 6)
    let release
    const gate = new Promise((resolve) => (release = resolve))
    const lines = Object.entries(soundScript()).map(([role, line]) => [
      role,
      async (ask) => (
        scripted.asked.length > 10 && (await gate),
        typeof line === 'function' ? line(ask) : line
      ),
    ])
    Object.assign(scripted, { script: Object.fromEntries(lines), asked: [] })
    const env = at(scripted.baseUrl, 'scripted')
    const { child, ended } = spawnCli(
      env,
      ...words(`run verify --dataset ${signal} --concurrency 2`),
    )
    const kept = async () =>
      (await wb.db.step.count({ where: { path: { contains: '/turn/' } } })) +
      4 * (await wb.db.sample.count({ where: { dataset: { name: signal }, verdict: 'accepted' } }))
    await vi.waitFor(async () => expect([scripted.asked.length, await kept()]).toEqual([12, 10]), {
      timeout: 60_000,
    })

    child.kill(signal)
    if (signal === 'SIGINT') {
      await vi.waitFor(
        async () => expect(await wb.db.run.count({ where: { state: 'paused' } })).toBe(1),
        { timeout: 60_000 },
      )
      release()
    }
    expect((await ended).code).toBe(signal === 'SIGINT' ? 1 : null)
    release()

    expect(await cli(`resume --dataset ${signal}`, env)).toMatchObject({
      code: 0,
      json: { accepted: 6, failed: 0 },
    })
    expect(scripted.asked).toHaveLength(6 * 4 + repeats)
    expect((await cli(`stats --dataset ${signal}`)).json).toMatchObject({ samples: 6 })
  },
)

describe('a wrong call exits with 2 and names the cause', () => {
  test.each([
    ['stats --dataset nowhere', /no dataset named “nowhere”/],
    ['stats', /--dataset/],
    ['run guess --dataset real', /verify, evolve/],
    ['run verify --dataset real --limit many', /whole number/],
    ['example --dataset ../up --count 1', /dataset name/],
    ['serve --url example.org/app', /public address/],
    [`serve --port ${new URL(practice.url).port}`, /is in use/],
  ])('%s', async (line, cause) => {
    const error = expect.stringMatching(cause)
    expect(await cli(line)).toMatchObject({ code: 2, stderr: error, json: { error } })
  })

  test('a run with no model set', async () => {
    const result = await cli('run evolve --dataset real', { VERIEVOL_HOME: home })
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('VERIEVOL_MODEL') })
  })
})
