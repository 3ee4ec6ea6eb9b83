import sharp from 'sharp'
import { afterAll, afterEach, expect, test, vi } from 'vitest'
import { text } from '@/core/trace/model'
import { raw, scriptedEndpoint } from '@/test/scripted-endpoint'
import { createModelClient } from './client'
import { EndpointUnusable } from './faults'

const KEY = 'sk-test-0123456789'
const endpoint = await scriptedEndpoint()
afterAll(endpoint.close)
afterEach(() => vi.unstubAllEnvs())

const photo = await sharp({ create: { width: 4096, height: 1024, channels: 3, background: 'red' } })
  .jpeg()
  .toBuffer()

function call(other, { retries = 0, parts = [text('Hello')], ...connection } = {}) {
  Object.assign(endpoint, { script: { other }, asked: [] })
  const client = createModelClient(
    { baseUrl: endpoint.baseUrl, apiKey: KEY, ...connection },
    { get: async () => photo },
    retries,
  )
  return client('a-model', {
    role: 'solver',
    temperature: 0.2,
    messages: [{ role: 'user', parts }],
  })
}

const completion = (choice) => raw(200, { choices: [choice] })
const failure = (status, error, headers?) => raw(status, { error }, headers)

test('a reply comes with its tokens, and is not simulated', async () => {
  expect(await call('Hi')).toMatchObject({
    text: 'Hi',
    promptTokens: 10,
    completionTokens: 5,
    simulated: false,
  })
  expect(endpoint.asked[0]).toMatchObject({
    headers: { authorization: `Bearer ${KEY}` },
    body: { model: 'a-model', temperature: 0.2 },
  })
})

test.each([
  [{ message: { content: null, refusal: 'No.' } }, { finish: 'refused' }],
  [
    { finish_reason: 'content_filter', message: {} },
    { finish: 'refused', text: '' },
  ],
  [{ finish_reason: 'length', message: { content: '{"a' } }, { finish: 'truncated' }],
  [{ message: { content: 'x', reasoning_content: 'hm' } }, { text: 'x', reasoning: 'hm' }],
  [
    { message: { content: [{ type: 'text', text: 'x' }], reasoning: 'hm' } },
    { text: 'x', reasoning: 'hm' },
  ],
])('%j is read', async (choice, reply) => {
  expect(await call(completion(choice))).toMatchObject(reply)
})

test.each([
  [failure(200, { code: 502, message: 'provider fell over' }), /provider fell over/],
  [raw(200, [{ error: { message: 'in an array' } }]), /in an array/],
  [completion({ finish_reason: 'error', message: { content: 'half' } }), /part-way/],
  [raw(200, '<html>'), /not a chat completion/],
  [failure(400, { message: 'too many images' }), /400 too many images/],
])('%j is a fault that names its cause', async (reply, cause) => {
  await expect(call(reply)).rejects.toThrow(cause)
})

test('a 429 is tried again, as often as allowed', async () => {
  const busy = failure(429, { message: 'slow down' }, { 'retry-after-ms': '1' })
  await expect(call(busy, { retries: 2 })).rejects.toThrow(/429/)
  expect(endpoint.asked).toHaveLength(3)
})

test.each([
  failure(401, { message: `Incorrect key ${KEY}` }),
  failure(429, { code: 'insufficient_quota', message: 'Pay up' }),
  failure(404, { message: 'No such model' }),
])('%j makes the endpoint unusable, and the key stays out of the message', async (reply) => {
  const error = await call(reply).catch((error) => error)
  expect(error).toBeInstanceOf(EndpointUnusable)
  expect(error.message).not.toContain(KEY)
})

test('a key that the endpoint echoes never reaches a trace', async () => {
  expect((await call(({ headers }) => headers.authorization)).text).toBe('Bearer [key]')
})

test("an endpoint with no key of its own is not sent the environment's", async () => {
  for (const name of ['OPENAI_API_KEY', 'OPENAI_ADMIN_KEY', 'OPENAI_ORG_ID']) vi.stubEnv(name, KEY)
  vi.stubEnv('OPENAI_CUSTOM_HEADERS', `X-Secret: ${KEY}`)
  await call('Hi', { apiKey: undefined })
  expect(JSON.stringify(endpoint.asked[0].headers)).not.toContain(KEY)
})

test('a model that refuses a temperature is asked without one', async () => {
  const refusal = failure(400, { message: 'Unsupported value', param: 'temperature' })
  expect((await call(({ temperature }) => (temperature === undefined ? 'Hi' : refusal))).text).toBe(
    'Hi',
  )
})

test('an endpoint that is down is named', async () => {
  const gone = await scriptedEndpoint()
  gone.close()
  await expect(call('', { baseUrl: gone.baseUrl })).rejects.toThrow(
    `${gone.baseUrl} cannot be reached (ECONNREFUSED)`,
  )
})

test('a large photograph is shrunk to fit', async () => {
  await call('Hi', { parts: [{ type: 'image', image: 'any' }] })
  const [kind, bytes] = endpoint.asked[0].images[0].split(',')
  expect(kind).toBe('data:image/jpeg;base64')
  expect(await sharp(Buffer.from(bytes, 'base64')).metadata()).toMatchObject({
    width: 2048,
    height: 512,
  })
})
