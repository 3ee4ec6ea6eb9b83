import { afterAll, beforeAll, expect, test } from 'vitest'
import { MAX_BATCH, MAX_BODY_BYTES, serveRewards } from './serve'

let server
beforeAll(async () => {
  server = await serveRewards({ port: 0, beta: 0.25 })
})
afterAll(() => server.close())

async function post(route, input) {
  const body = typeof input === 'string' ? input : JSON.stringify(input)
  const response = await fetch(server.url + route, { method: 'POST', body })
  return { status: response.status, body: await response.json() }
}

test('it listens on this machine alone, and says that it is up', async () => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/)
  expect(await (await fetch(`${server.url}/health`)).json()).toEqual({ ok: true })
})

test('one request gets one reward', async () => {
  expect(await post('/reward', { gold: 0.5, prediction: '所以 \\boxed{½}' })).toEqual({
    status: 200,
    body: { reward: 1, match: true, formatError: false, answer: '1/2', reason: expect.any(String) },
  })
})

test('a batch keeps its order, and each item its own contract and β', async () => {
  const { body } = await post('/reward', [
    { gold: 'B', prediction: '\\boxed{8}', contract: { kind: 'choice', choices: ['4', '8'] } },
    { gold: '3', prediction: '\\boxed{4}', choices: null },
    { gold: '3', prediction: 'The answer is 3' },
    { gold: '3', prediction: '', beta: 0.5 },
  ])
  expect(body.map(({ reward }) => reward)).toEqual([1, 0, 0.75, -0.5])
})

test('/grade also finds an answer that the reply does not mark', async () => {
  const { body } = await post('/grade', { gold: '3', prediction: 'There are 3 bars.' })
  expect(body).toMatchObject({ equivalent: true, answer: '3' })
})

const sound = { gold: '1', prediction: '\\boxed{1}' }

test.each([
  ['broken JSON', '/reward', '{"gold": ', 400, /not JSON/],
  ['a missing field', '/reward', { gold: '1' }, 400, /^prediction:/],
  [
    'an unknown contract',
    '/reward',
    { ...sound, contract: { kind: 'essay' } },
    400,
    /^contract\.kind/,
  ],
  [
    'an unreadable gold answer',
    '/reward',
    [sound, { ...sound, gold: '' }],
    400,
    /^Item 1: The gold/,
  ],
  ['too many items', '/reward', Array(MAX_BATCH + 1).fill(sound), 413, /at most 20000/],
  ['too many bytes', '/reward', ' '.repeat(MAX_BODY_BYTES + 1), 413, /at most 128 MiB/],
  ['another route', '/score', sound, 404, /POST \/reward/],
])('%s is an error and never a reward', async (_, route, input, status, cause) => {
  expect(await post(route, input)).toEqual({
    status,
    body: { error: expect.stringMatching(cause) },
  })
})

test('a port that is taken is named', async () => {
  await expect(serveRewards({ port: Number(new URL(server.url).port) })).rejects.toThrow(
    /is in use/,
  )
})
