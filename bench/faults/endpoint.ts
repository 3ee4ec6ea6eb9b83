import { createHash } from 'node:crypto'
import { EventEmitter, once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { complete, completionRequestSchema } from '@/server/practice/completion'

const LATENCY_MS = 100

export interface Call {
  /** A hash of the request. */
  request: string
  /** In milliseconds. */
  start: number
  end: number
}

/** Without the verifier's program: Python would take seconds to start again after each kill. */
async function replyTo(body: string): Promise<string> {
  const reply = await complete(completionRequestSchema.parse(JSON.parse(body)))
  return JSON.stringify(reply, (key, value) =>
    key === 'content' ? value.replace(/("program":\s*)"(?:[^"\\]|\\.)*"/, '$1null') : value,
  )
}

/** The simulated model, which logs each call and tells of it as it arrives. */
export async function serveCountingEndpoint() {
  const calls: Call[] = []
  const replies = new Map<string, Promise<string>>()
  const arrivals = new EventEmitter()
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => null)
    if (body === null) return
    const hash = createHash('sha256').update(body).digest('hex')
    const call = { request: hash, start: performance.now(), end: Infinity }
    arrivals.emit(`call ${calls.push(call)}`)
    if (!replies.has(hash)) replies.set(hash, replyTo(body))
    const [reply] = await Promise.all([replies.get(hash), sleep(LATENCY_MS)])
    response.writeHead(200, { 'content-type': 'application/json' }).end(reply)
    call.end = performance.now()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    /** The calls since the last time. */
    takeCalls: () => calls.splice(0),
    untilCall: (count: number) => once(arrivals, `call ${count}`),
    close: () => server.close().closeAllConnections(),
  }
}
export type CountingEndpoint = Awaited<ReturnType<typeof serveCountingEndpoint>>
