import { afterAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { saveEndpoint } from '@/server/services/endpoints'
import { launchRun } from '@/server/services/runs/launch'
import { followRun, runProgress } from '@/server/services/runs/run-progress'
import { resumeRun } from '@/server/services/runs/runs'
import { spawnCli } from '@/test/cli'
import { solved, soundScript } from '@/test/replies'
import { raw, scriptedEndpoint } from '@/test/scripted-endpoint'
import { addSeeds } from '@/test/seeds'
import { temporaryWorkbench } from '@/test/workbench'
import { Interrupted } from './context'
import { openJournal } from './journal'
import { writeUnder } from './share'
import { startWorker } from './worker'

const endpoint = await scriptedEndpoint()
const wb = await temporaryWorkbench({ baseUrl: endpoint.baseUrl, model: 'scripted' })
const { db, env } = wb
afterAll(async () => {
  endpoint.close()
  await wb.close()
})

let datasets = 0
let dataset
beforeEach(() => {
  dataset = `set-${++datasets}`
  Object.assign(endpoint, { script: soundScript(), asked: [], mostInFlight: 0 })
})

const never = new AbortController().signal
const eventually = (check) => vi.waitFor(check, { timeout: 90_000, interval: 100 })
const launch = async (request = {}) =>
  (await launchRun(wb, { dataset, mode: 'verify', endpoint: 'environment', ...request })).id
const sharesOf = (runId) => db.share.findMany({ where: { runId } })
const addWorker = (workbench = wb) => onTestFinished(startWorker(workbench).stop)

async function settled(id) {
  await followRun(wb, id, never)
  await eventually(async () => expect(await sharesOf(id)).toEqual([]))
  return runProgress(wb, id)
}

/** Holds the solvers' calls from now on. Gives a function that answers some of them, or all. */
function holdSolvers(reply = solved()) {
  const held = []
  let isOpen = false
  endpoint.script.solver = () => (isOpen ? reply : new Promise((answer) => held.push(answer)))
  return (count = Infinity) => {
    isOpen = count === Infinity
    for (const answer of held.splice(0, count)) answer(reply)
  }
}

test('workers with the same key split the slots of one run, and never exceed them', async () => {
  await addSeeds(wb, dataset, 14)
  for (const apiKey of [undefined, undefined, 'sk-another-key'])
    addWorker({ ...wb, env: { ...env, apiKey } })
  const answer = holdSolvers()
  const id = await launch({ concurrency: 4 })
  await eventually(() => expect(endpoint.asked).toHaveLength(4))
  await eventually(async () => {
    expect((await sharesOf(id)).filter(({ isWaiting }) => isWaiting)).toHaveLength(2)
  })
  await eventually(async () => {
    const slots = (await sharesOf(id)).map(({ inFlight }) => inFlight)
    if (slots.some((held) => held > 2)) answer(1)
    expect(slots).toEqual([2, 2])
  })
  answer()
  expect(await settled(id)).toMatchObject({
    samples: { accepted: 14 },
    calls: 56,
    promptTokens: 560,
  })
  expect([endpoint.asked.length, endpoint.mostInFlight]).toEqual([56, 4])
  expect(endpoint.asked.filter(({ headers }) => headers.authorization)).toEqual([])
})

test('a frozen worker is taken over, and writes nothing when it wakes', async () => {
  await addSeeds(wb, dataset, 2)
  const variables = { VERIEVOL_HOME: env.home, DATABASE_URL: env.databaseUrl }
  const { child } = spawnCli({ ...variables, OPENAI_BASE_URL: env.baseUrl }, 'worker')
  onTestFinished(() => void child.kill('SIGKILL'))
  let logged = ''
  child.stderr.on('data', (chunk) => (logged += chunk))
  const answerLate = holdSolvers(solved('41'))
  const id = await launch()
  await eventually(() => expect(endpoint.asked).toHaveLength(4))
  const [frozen] = await sharesOf(id)
  child.kill('SIGSTOP')

  const answer = holdSolvers()
  addWorker()
  await eventually(async () => {
    // In place of half a minute of silence.
    await db.share.updateMany({ where: { id: frozen.id }, data: { seenAt: new Date(0) } })
    expect(endpoint.asked).toHaveLength(8)
  })
  answerLate()
  child.kill('SIGCONT')
  await eventually(() => expect(logged).toContain('run left'))
  expect(logged.split('\n').slice(0, 2).map(JSON.parse)).toMatchObject([
    { msg: 'run taken up', run: id },
    { msg: 'run lost to another worker', run: id },
  ])
  // It may have heard of its loss before it read those replies, so also try its writes by hand.
  const journal = await openJournal(
    { db, shareId: frozen.id, giveUp: never },
    { kind: 'attempt', id: 1 },
  )
  await expect(journal.step('late', 0, z.int(), async () => 41)).rejects.toThrow(Interrupted)
  await expect(writeUnder(db, frozen.id, async () => {})).rejects.toThrow(Interrupted)
  expect(await db.step.count()).toBe(0)
  expect(await runProgress(wb, id)).toMatchObject({ promptTokens: 0, samples: { pending: 2 } })

  answer()
  expect(await settled(id)).toMatchObject({ samples: { accepted: 2 }, calls: 12, promptTokens: 80 })
  expect(endpoint.asked).toHaveLength(12)
  const attempts = await db.attempt.findMany({ where: { runId: id } })
  expect(attempts.map(({ answer }) => answer)).toEqual(['42', '42'])
})

test.each(['maxTotalTokens', 'maxCost'])(
  '%s holds over two workers when the calls grow to their limit',
  async (budget) => {
    await addSeeds(wb, dataset, 12)
    addWorker()
    addWorker()
    const prices = { prompt: 1e6, completion: 1e6 }
    await saveEndpoint(wb, { name: budget, baseUrl: endpoint.baseUrl, model: 'm', prices })
    endpoint.script.solver = () =>
      raw(200, {
        choices: [{ message: { content: JSON.stringify(solved()) } }],
        usage: { prompt_tokens: 10, completion_tokens: endpoint.asked.length === 1 ? 5 : 50_000 },
      })
    const run = await settled(
      await launch({ endpoint: budget, maxTokens: 50_000, [budget]: 230_000 }),
    )
    // A fifth long call would pass the budget.
    expect(run).toMatchObject({ state: 'paused', completionTokens: 200_005, calls: 5 })
    expect(run.reason).toMatch(/It has \$?29,?945\b.* left, and the next call may take/)
  },
)

test.each([
  ['Trace', 'Its result could not be stored', 4],
  ['Step', 'A reply could not be saved', 2],
])('a write to %s that always fails ends as a failed sample', async (table, cause, calls) => {
  await addSeeds(wb, dataset, 1)
  addWorker()
  await wb.pool.query(`ALTER TABLE "${table}" ADD CONSTRAINT refusing CHECK (false) NOT VALID`)
  const id = await launch()
  expect(await settled(id)).toMatchObject({
    state: 'done',
    failures: [{ count: 1, reason: expect.stringMatching(`^${cause}: .*refusing`) }],
  })
  expect(endpoint.asked).toHaveLength(calls)
  await wb.pool.query(`ALTER TABLE "${table}" DROP CONSTRAINT refusing`)
  await resumeRun(wb, id)
  expect((await settled(id)).samples).toMatchObject({ accepted: 1, failed: 0 })
})
