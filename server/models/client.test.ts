import sharp from 'sharp'
import { afterAll, afterEach, expect, test, vi } from 'vitest'
import { text } from '@/core/trace/model'
import { raw, scriptedEndpoint } from '@/test/scripted-endpoint'
import { createModelClient } from './client'
import { withPlainFailure } from './failures'
import { EndpointUnusable } from './faults'

const KEY = 'sk-test-0123456789'
const endpoint = await scriptedEndpoint()
afterAll(endpoint.close)
afterEach(() => vi.unstubAllEnvs())

const photo = await sharp({ create: { width: 4096, height: 1024, channels: 3, background: 'red' } })
  .jpeg()
  .toBuffer()

function clientWith({ retries = 0, concurrency = 8, image = photo, ...connection } = {}) {
  const images = { get: async () => image }
  const client = createModelClient(
    { baseUrl: endpoint.baseUrl, apiKey: KEY, ...connection },
    images,
    { retries, concurrency },
  )
  return ({ parts = [text('Hello')], seed, schema, ...options } = {}) =>
    client(
      { role: 'solver', temperature: 0.2, seed, schema, messages: [{ role: 'user', parts }] },
      { model: 'a-model', preset: 'other', prices: null, ...options },
    )
}

function call(other, options = {}) {
  Object.assign(endpoint, { script: { other }, asked: [] })
  return clientWith(options)(options)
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
  [{ finish_reason: 'content_filter: RECITATION' }, { finish: 'refused', text: '' }],
  [{ finish_reason: 'repetition', message: { content: '1, 1' } }, { finish: 'truncated' }],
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
  [completion({ finish_reason: 'abort', message: { content: 'half' } }), /part-way/],
  [completion({ finish_reason: 'stop' }), /no message/],
  [
    failure(400, { message: 'Provider returned error', metadata: { raw: 'prompt is too long' } }),
    /Provider returned error: prompt is too long/,
  ],
  [raw(200, '<html>'), /not a chat completion/],
  [failure(400, { message: 'too many images' }), /400: too many images/],
])('%j is a fault that names its cause', async (reply, cause) => {
  await expect(call(reply)).rejects.toThrow(cause)
})

test.each([
  failure(503, { message: 'busy' }, { 'retry-after-ms': '1' }),
  failure(200, { code: 502, message: 'busy' }, { 'retry-after-ms': '1' }),
  failure(429, { message: 'busy' }, { 'retry-after-ms': '1' }),
  failure(402, { message: 'busy' }, { 'retry-after': '0.001' }),
])('%j is tried again, as often as allowed', async (busy) => {
  const error = await call(busy, { retries: 2, concurrency: 1 }).catch((error) => error)
  expect(error).toMatchObject({ name: 'Fault', message: expect.stringContaining('busy') })
  expect(endpoint.asked).toHaveLength(3)
})

test.each([
  ['openai', { max_completion_tokens: 99 }],
  ['ollama', { max_tokens: 99 }],
])('%s is sent the token limit under its own name, and nothing else', async (preset, limit) => {
  await call('Hi', { preset, maxTokens: 99 })
  const { model, messages, temperature, ...rest } = endpoint.asked[0].body
  expect(rest).toEqual(limit)
})

test('a call costs what the endpoint says, or else its tokens at the saved prices, thinking included', async () => {
  const using = (usage) => raw(200, { choices: [{ message: { content: 'x' } }], usage })
  const usage = { prompt_tokens: 1000, completion_tokens: 100, total_tokens: 1500 }
  const prices = { prompt: 2, completion: 10 }
  expect(await call(using(usage), { prices })).toMatchObject({ completionTokens: 500, cost: 0.007 })
  expect((await call(using({ ...usage, cost: 0.5 }), { prices })).cost).toBe(0.5)
  const upstream = { ...usage, cost: 0.25, cost_details: { upstream_inference_cost: 5 } }
  expect((await call(using({ ...upstream, is_byok: true }))).cost).toBe(5.25)
  expect((await call(using({ ...upstream, is_byok: false }))).cost).toBe(0.25)
  const onlyThought = { prompt_tokens: 1000, total_tokens: 1500 }
  expect((await call(using(onlyThought), { prices })).cost).toBe(0.007)
  expect((await call(using(usage))).cost).toBeUndefined()
})

test.each([
  failure(401, { message: `Incorrect key ${KEY}` }),
  failure(429, { code: 'insufficient_quota', message: 'Pay up' }),
  failure(404, { message: 'No such model' }),
  failure(402, { code: 402, message: 'No credit' }),
  failure(403, { code: 403, message: 'Key limit exceeded (total limit).' }),
  failure(403, { code: 'model_not_found', message: 'This project has no access to it.' }),
  failure(400, { code: 400, message: 'our/typo is not a valid model ID' }),
  failure(200, 'Unexpected endpoint or method. (POST /chat/completions)'),
  failure(500, { code: 500, message: 'image input is not supported - hint: the mmproj' }),
  failure(429, {
    message: 'Quota exceeded',
    details: [
      { violations: [{ quotaId: 'GenerateRequestsPerDayPerProject' }] },
      { retryDelay: '0s' },
    ],
  }),
  raw(400, [{ error: { code: 400, message: 'API key not valid. Please pass a valid API key.' } }]),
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

test('an endpoint that knows no seed is told so once', async () => {
  const refusal = raw(400, [
    { error: { code: 400, message: 'Unknown name "seed": Cannot find field.' } },
  ])
  Object.assign(endpoint, {
    script: { other: ({ body }) => ('seed' in body ? refusal : 'Hi') },
    asked: [],
  })
  const ask = clientWith()
  await ask({ seed: 1 })
  await ask({ seed: 2 })
  expect(endpoint.asked.map(({ body }) => [body.seed, body.temperature])).toEqual([
    [1, 0.2],
    [undefined, 0.2],
    [undefined, 0.2],
  ])
})

test('an error that only quotes the temperature does not cost later calls theirs', async () => {
  const quoting = failure(400, { message: "Bad image in {'temperature': 0.2}" })
  endpoint.script = {
    other: ({ text, temperature }) => (text === 'Bad' ? quoting : `${temperature}`),
  }
  const ask = clientWith()
  await expect(ask({ parts: [text('Bad')] })).rejects.toThrow('Bad image')
  expect((await ask()).text).toBe('0.2')
})

test('a reasoning model behind a proxy gets its token limit under the newer name', async () => {
  const refusal = failure(400, {
    message: "Not 'max_tokens'. Use 'max_completion_tokens' instead.",
  })
  const reply = ({ body }) => ('max_tokens' in body ? refusal : `${body.max_completion_tokens}`)
  expect((await call(reply, { maxTokens: 99 })).text).toBe('99')
})

test("Gemini's delay becomes the Retry-After that it does not send", () => {
  const error = { code: 429, message: 'Slow down', details: [{}, { retryDelay: '37s' }] }
  const sent = { status: 429, headers: new Headers() }
  const { status, headers } = withPlainFailure(JSON.stringify([{ error }]), sent)
  expect([status, headers.get('retry-after')]).toEqual([429, '37'])
})

test('a schema goes to a server that can enforce it, unless that one refuses it', async () => {
  const formats = async (preset, reply = 'Hi') => {
    await call(({ body }) => (body.response_format ? reply : 'Hi'), {
      preset,
      schema: { type: 'object' },
    })
    return endpoint.asked.map(({ body }) => body.response_format?.json_schema.schema)
  }
  expect(await formats('openai')).toEqual([undefined])
  expect(await formats('llama.cpp')).toEqual([{ type: 'object' }])
  expect(await formats('vllm', failure(400, { message: 'Grammar error' }))).toEqual([
    { type: 'object' },
    undefined,
  ])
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

test('a figure stays a PNG, and a WebP or a photograph saved as PNG goes as a JPEG', async () => {
  const plain = { width: 1000, height: 1000, channels: 3, background: 'red' }
  const noisy = { ...plain, noise: { type: 'gaussian', mean: 128, sigma: 40 } }
  const sentAs = async (create, format) => {
    const image = await sharp({ create }).toFormat(format).toBuffer()
    await call('Hi', { image, parts: [{ type: 'image', image: 'any' }] })
    const [kind, bytes] = endpoint.asked[0].images[0].split(',')
    const sent = await sharp(Buffer.from(bytes, 'base64')).metadata()
    expect([kind, sent.width]).toEqual([`data:image/${sent.format};base64`, 1000])
    return sent.format
  }
  expect(await sentAs(plain, 'png')).toBe('png')
  expect(await sentAs(plain, 'webp')).toBe('jpeg')
  expect(await sentAs(noisy, 'png')).toBe('jpeg')
})
