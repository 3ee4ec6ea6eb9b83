import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

/** A reply that is not a plain completion. */
export const raw = (status: number, body: unknown, headers = {}) => ({
  raw: { status, body, headers },
})

const partsOf = ({ content }) =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content

/** A loopback endpoint that answers by role and by what is asked, never by the order of calls. */
export async function scriptedEndpoint(script: Record<string, unknown> = {}) {
  const endpoint = { script, asked: [], mostInFlight: 0, baseUrl: '', close }
  let inFlight = 0
  const server = createServer(async (request, response) => {
    endpoint.mostInFlight = Math.max(endpoint.mostInFlight, ++inFlight)
    const body = await json(request).catch(() => null)
    if (!body) return void inFlight--
    const parts = body.messages.filter(({ role }) => role === 'user').flatMap(partsOf)
    const ask = {
      role: /^You are (?:a|the) (\w+)/.exec(body.messages[0].content)?.[1] ?? 'other',
      text: parts.map((part) => part.text ?? '').join('\n'),
      images: parts.flatMap((part) => part.image_url?.url ?? []),
      turn: body.messages.filter(({ role }) => role === 'assistant').length + 1,
      temperature: body.temperature,
      headers: request.headers,
      body,
    }
    endpoint.asked.push(ask)
    const line =
      endpoint.script[ask.role] ?? raw(400, { error: { message: `unscripted ${ask.role}` } })
    const reply = typeof line === 'function' ? await line(ask) : line
    const content = typeof reply === 'string' ? reply : JSON.stringify(reply)
    const usage = { prompt_tokens: 10, completion_tokens: 5 }
    const sent = reply.raw ?? raw(200, { choices: [{ message: { content } }], usage }).raw
    inFlight--
    response.writeHead(sent.status, { 'content-type': 'application/json', ...sent.headers })
    response.end(JSON.stringify(sent.body))
  })
  function close() {
    server.close().closeAllConnections()
  }
  await once(server.listen(0, '127.0.0.1'), 'listening')
  endpoint.baseUrl = `http://127.0.0.1:${server.address().port}/v1`
  return endpoint
}
