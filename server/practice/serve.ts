import { once } from 'node:events'
import { createServer, type IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { InputError, isInputError, messageOf } from '@/core/errors'
import { complete, completionRequestSchema, PRACTICE_MODEL } from './completion'

/** Room for a user's large photograph, which deserves to be told that it is no practice figure. */
export const MAX_REQUEST_BYTES = 32 * 1024 * 1024

type Outcome = [status: number, body: object]

const failure = (
  status: number,
  message: string,
  code: string | null = null,
  param: string | null = null,
): Outcome => [
  status,
  {
    error: { message, type: status < 500 ? 'invalid_request_error' : 'server_error', param, code },
  },
]

/** Null past the limit. The rest is drained, so that the client lives to read the refusal. */
async function bodyOf(request: IncomingMessage): Promise<string | null> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length
    if (size <= MAX_REQUEST_BYTES) chunks.push(chunk)
  }
  return size > MAX_REQUEST_BYTES ? null : Buffer.concat(chunks).toString()
}

function parseJson(body: string): unknown {
  try {
    return JSON.parse(body)
  } catch (cause) {
    throw new InputError(`The request is not valid JSON: ${messageOf(cause)}`, { cause })
  }
}

async function answer(request: IncomingMessage, latencyMs: number): Promise<Outcome> {
  const route = `${request.method} ${request.url?.split('?')[0]}`
  if (route === 'GET /v1/models') {
    return [
      200,
      {
        object: 'list',
        data: [{ id: PRACTICE_MODEL, object: 'model', created: 0, owned_by: 'verievol' }],
      },
    ]
  }
  if (route !== 'POST /v1/chat/completions') {
    return failure(
      404,
      'The practice model serves POST /v1/chat/completions and GET /v1/models.',
      'unknown_url',
    )
  }

  const body = await bodyOf(request)
  if (body === null)
    return failure(
      413,
      `The request is over ${MAX_REQUEST_BYTES / 2 ** 20} MiB.`,
      'request_too_large',
    )
  const { data, error } = completionRequestSchema.safeParse(parseJson(body))
  if (error) {
    const { path, message } = error.issues[0]!
    return failure(400, `${path.join('.') || 'request'}: ${message}`, null, path.join('.') || null)
  }
  if (data.model !== PRACTICE_MODEL) {
    return failure(404, `The only model here is "${PRACTICE_MODEL}".`, 'model_not_found', 'model')
  }
  // The work counts towards the latency, so that a benchmark gets the delay that it asked for.
  const [completion] = await Promise.all([
    complete(data),
    latencyMs > 0 && sleep(latencyMs, true, { ref: false }),
  ])
  return [200, completion]
}

/** Serves the simulated model on 127.0.0.1 as an OpenAI-compatible endpoint. Port 0 picks one. */
export async function servePracticeModel({
  port,
  latencyMs = 0,
}: {
  port: number
  latencyMs?: number
}): Promise<{ baseUrl: string; close(): Promise<void> }> {
  const server = createServer(async (request, response) => {
    const [status, body] = await answer(request, latencyMs).catch((error: unknown) =>
      failure(isInputError(error) ? 400 : 500, messageOf(error)),
    )
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
  })
  // A busy client in this same process may reuse a connection just as a shorter timeout ends it.
  server.keepAliveTimeout = 120_000
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((cause: unknown) => {
    throw new InputError(`The practice model cannot listen on port ${port}: ${messageOf(cause)}`, {
      cause,
    })
  })
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve))
      server.closeAllConnections()
      await closed
    },
  }
}
