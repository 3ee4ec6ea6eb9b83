import sharp from 'sharp'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { questionText, section } from '@/core/protocol/problem'
import { replyJson } from '@/core/protocol/reply-json'
import { SIMULATED_FINGERPRINT } from '@/core/trace/model'
import { SOLVER_PROMPT } from '@/core/verify/solver'
import { imageOf } from './figure-image'
import { figureOf } from './figures/kinds'
import { range } from './numbers'
import { MAX_REQUEST_BYTES, servePracticeModel } from './serve'

let server
beforeAll(async () => {
  server = await servePracticeModel({ port: 0 })
})
afterAll(() => server.close())

async function post(body, path = '/chat/completions') {
  const response = await fetch(server.baseUrl + path, {
    method: 'POST',
    body: typeof body === 'string' ? body : JSON.stringify(body),
  })
  return { status: response.status, ...(await response.json()) }
}

const dataUrl = (bytes) => `data:image/png;base64,${bytes.toString('base64')}`
const request = (system, url, text) => ({
  model: 'practice',
  messages: [
    { role: 'system', content: system },
    {
      role: 'user',
      content: [
        { type: 'image_url', image_url: { url } },
        { type: 'text', text },
      ],
    },
  ],
})
const figure = figureOf(0)
const asked = questionText({ question: figure.easy[0].text, choices: [] })
const solving = async (text = asked) => request(SOLVER_PROMPT, dataUrl(await imageOf(figure)), text)

describe('the practice endpoint', () => {
  it('lists its one model', async () => {
    const { data } = await (await fetch(`${server.baseUrl}/models`)).json()
    expect(data).toMatchObject([{ id: 'practice' }])
  })

  it('owns up to being simulated, and counts tokens', async () => {
    const { choices, usage, system_fingerprint } = await post(await solving())
    expect(system_fingerprint).toBe(SIMULATED_FINGERPRINT)
    expect(replyJson(choices[0].message.content).answer).toBe(`${figure.easy[0].facts[0].value}`)
    expect(usage.prompt_tokens).toBeGreaterThan(500)
    expect(usage.total_tokens).toBe(usage.prompt_tokens + usage.completion_tokens)
  })

  it('draws by the request and its seed, never by the order of calls', async () => {
    const body = await solving()
    const reply = async (seed) => (await post({ ...body, seed })).choices[0].message.content
    const together = await Promise.all(range(1, 8).map(reply))
    expect(new Set(together).size).toBeGreaterThan(3)
    for (const seed of range(1, 8).reverse()) expect(await reply(seed)).toBe(together[seed - 1])
  })

  it('refuses any other image, and says how to connect a real model', async () => {
    const blank = sharp({ create: { width: 680, height: 500, channels: 3, background: 'white' } })
    const part = sharp(await imageOf(figure)).extract({ left: 0, top: 0, width: 300, height: 300 })
    const urls = [
      dataUrl(await blank.png().toBuffer()),
      dataUrl(await part.toBuffer()),
      'data:image/png;base64,AAAA',
      `${server.baseUrl}/models`,
    ]
    for (const url of urls) {
      const { status, error } = await post(request(SOLVER_PROMPT, url, asked))
      expect(status).toBe(400)
      expect(error.message).toMatch(
        /simulated .* only its own figures.*Settings.*OPENAI_BASE_URL, OPENAI_API_KEY and VERIEVOL_MODEL/,
      )
    }
  })

  it('refuses a question that is not its own, where a guess would become a verdict', async () => {
    const { status, error } = await post(await solving(section('question', 'Is it pretty?')))
    expect([status, error.message]).toEqual([
      400,
      expect.stringContaining('only its own questions'),
    ])
  })

  const hello = { model: 'practice', messages: [{ role: 'user', content: 'Hello' }] }

  it('says what it is to a plain message', async () => {
    expect((await post(hello)).choices[0].message.content).toContain('simulated')
  })

  it.each([
    ['broken JSON', '{"model"', 400, /not valid JSON/],
    ['no messages', { model: 'practice' }, 400, /^messages:/],
    ['streaming', { ...hello, stream: true }, 400, /does not stream/],
    ['another model', { ...hello, model: 'gpt' }, 404, /only model/],
    ['too large a body', ' '.repeat(MAX_REQUEST_BYTES + 1), 413, /over 32 MiB/],
  ])('answers %s with an error in the OpenAI shape', async (_, body, status, message) => {
    expect(await post(body)).toMatchObject({
      status,
      error: { type: 'invalid_request_error', message: expect.stringMatching(message) },
    })
  })

  it('names a port that is taken', async () => {
    const port = Number(new URL(server.baseUrl).port)
    await expect(servePracticeModel({ port })).rejects.toThrow(`cannot listen on port ${port}`)
  })
})
