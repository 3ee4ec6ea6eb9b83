import { once } from 'node:events'
import { createServer, type IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import { grade, pairSchema, reward, rewardRequestSchema } from '@/core/answers'
import { InputError, isInputError, messageOf } from '@/core/errors'
import { parseJson, parseRequest } from './request'

export const MAX_BODY_BYTES = 128 * 2 ** 20
export const MAX_BATCH = 20_000

export interface RewardServerOptions {
  port: number
  host?: string
  /** The penalty for a format error, where a request names none. */
  beta?: number
}

type Score = (input: unknown) => object
type Response = [status: number, body: object]

/** Null when it is too large. The rest is still read, or the client would never see the refusal. */
async function bodyOf(request: IncomingMessage): Promise<string | null> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of request as AsyncIterable<Buffer>) {
    if ((size += chunk.length) <= MAX_BODY_BYTES) chunks.push(chunk)
  }
  return size > MAX_BODY_BYTES ? null : Buffer.concat(chunks).toString()
}

/** One bad item fails the batch, since a zero in its place would pass for a reward. */
const scoreBatch = (items: unknown[], score: Score) =>
  items.map((item, index) => {
    try {
      return score(item)
    } catch (error) {
      throw isInputError(error) ? new InputError(`Item ${index}: ${error.message}`) : error
    }
  })

async function respond(request: IncomingMessage, routes: Map<string, Score>): Promise<Response> {
  const route = `${request.method} ${request.url?.split('?')[0]}`
  if (route === 'GET /health') return [200, { ok: true }]
  const score = routes.get(route)
  if (!score) return [404, { error: 'The routes are POST /reward, POST /grade and GET /health.' }]
  const body = await bodyOf(request)
  if (body === null)
    return [413, { error: `A request holds at most ${MAX_BODY_BYTES / 2 ** 20} MiB.` }]
  const input = parseJson(body)
  if (!Array.isArray(input)) return [200, score(input)]
  if (input.length > MAX_BATCH) return [413, { error: `A batch holds at most ${MAX_BATCH} items.` }]
  return [200, scoreBatch(input, score)]
}

/** Serves the grader to trainers. An object gets an object, and an array an array in its order. */
export async function serveRewards({ port, host = '127.0.0.1', beta }: RewardServerOptions) {
  const routes = new Map<string, Score>([
    ['POST /grade', (input) => grade(parseRequest(pairSchema, input))],
    [
      'POST /reward',
      (input) => {
        const request = parseRequest(rewardRequestSchema, input)
        return reward({ ...request, beta: request.beta ?? beta })
      },
    ],
  ])
  // A trainer leaves its connections idle for a whole optimiser step.
  const server = createServer({ keepAliveTimeout: 600_000 }, async (request, response) => {
    const [status, body] = await respond(request, routes).catch((error): Response => [
      isInputError(error) ? 400 : 500,
      { error: messageOf(error) },
    ])
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
  })
  // Every worker of a trainer connects at the same moment.
  await once(server.listen({ port, host, backlog: 4096 }), 'listening').catch((error) => {
    const cause = error.code === 'EADDRINUSE' ? 'it is in use' : messageOf(error)
    throw new InputError(`Cannot listen on port ${port} of ${host}: ${cause}.`)
  })
  const { address, family, port: bound } = server.address() as AddressInfo
  return {
    url: `http://${family === 'IPv6' ? `[${address}]` : address}:${bound}`,
    close: async () => void (await once(server.close(), 'close')),
  }
}
