import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createModelClient } from './client'

test.each([
  ['before its reply', () => {}],
  ['amid its reply', (response) => response.writeHead(200).write('{"choices":')],
])('an endpoint that hangs %s is given up on after 20 minutes', async (_, hang) => {
  const server = createServer((_, response) => hang(response))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true })
  onTestFinished(() => {
    vi.useRealTimers()
    server.close().closeAllConnections()
  })
  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`
  const client = createModelClient({ baseUrl }, null, { retries: 0, concurrency: 1 })
  const request = { role: 'solver', temperature: 0, messages: [] }
  const outcome = client(request, { model: 'm', preset: 'other', prices: null }).catch(String)
  await once(server, 'request')
  vi.advanceTimersByTime(20 * 60_000)
  expect(await outcome).toMatch(/Fault: .* did not answer in time/)
})
