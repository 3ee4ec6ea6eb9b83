import { expect, test } from 'vitest'
import { thresholdsSchema } from '@/core/run-settings'
import { solved, verified } from '@/test/replies'
import { scriptedPipeline } from '@/test/scripted-pipeline'
import { runTrial } from './trial'

const pipeline = scriptedPipeline()

async function trial(configuration, script = {}) {
  const { scope, problem, asked } = pipeline({ other: 'Adding gives \\boxed{13}.', ...script })
  const complete = async (request) => ({ ...(await scope.effects.complete(request)), ms: 100 })
  const given = {
    problem,
    prompt: problem.question,
    known: '42',
    thresholds: thresholdsSchema.parse({}),
  }
  return { ...(await runTrial({ ...scope.effects, complete }, { configuration, ...given })), asked }
}

test.each([
  ['raw', { calls: 1, answer: '13', accepted: true, right: false, ms: 100 }],
  ['single', { calls: 3, answer: '42', accepted: true, right: true }],
  ['voting', { calls: 4, accepted: true, right: true }],
  ['full', { calls: 4, accepted: true, right: true, tokens: 60, cost: null }],
])('%s', async (configuration, expected) => {
  expect(await trial(configuration)).toMatchObject(expected)
})

test('a slip that solvers and verifier share gets past voting, and not past the program', async () => {
  const slip = { solver: solved('13'), verifier: verified() }
  const voting = await trial('voting', slip)
  expect(voting).toMatchObject({ accepted: true, right: false })
  expect(voting.asked('solver')[0].body.messages[0].content).not.toMatch(/^\W*python/m)
  const full = await trial('full', slip)
  expect(full).toMatchObject({ accepted: false, right: false })
  expect(full.asked('solver')[0].body.messages[0].content).toMatch(/^\W*python/m)
})
