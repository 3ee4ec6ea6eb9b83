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

/** The simulated model, which logs each call and tells of it as it arrives. */
export async function serveCountingEndpoint() {
  const calls: Call[] = []
  const arrivals = new EventEmitter()
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => null)
    if (body === null) return
    const hash = createHash('sha256').update(body).digest('hex')
    const call = { request: hash, start: performance.now(), end: Infinity }
    arrivals.emit(`call ${calls.push(call)}`)
    const asked = completionRequestSchema.parse(JSON.parse(body))
    const [reply] = await Promise.all([complete(asked), sleep(LATENCY_MS)])
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply))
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
