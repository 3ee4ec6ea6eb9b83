import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { createThrottle } from './throttle'

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

/** An endpoint that takes a second a call, and refuses those beyond its capacity. */
function limitedTo(capacity: number) {
  const endpoint = { capacity, inFlight: 0, most: 0, refused: 0, send }
  async function send() {
    if (endpoint.inFlight >= endpoint.capacity) {
      endpoint.refused++
      return new Response(null, { status: 429 })
    }
    endpoint.most = Math.max(endpoint.most, ++endpoint.inFlight)
    await new Promise((resolve) => setTimeout(resolve, 1000))
    endpoint.inFlight--
    return new Response('ok')
  }
  return endpoint
}

async function statusesOf(count, request) {
  const all = Promise.all(Array.from({ length: count }, request))
  await vi.runAllTimersAsync()
  return new Set((await all).map(({ status }) => status))
}

test('it backs off under 429 without failing a call, and recovers when the limit lifts', async () => {
  const throttle = createThrottle(32)
  const endpoint = limitedTo(5)
  expect(await statusesOf(300, () => throttle(endpoint.send))).toEqual(new Set([200]))
  expect(endpoint.refused).toBeLessThan(100)

  endpoint.capacity = Infinity
  await statusesOf(1000, () => throttle(endpoint.send))
  expect(endpoint.most).toBe(32)
})

test('an endpoint that refuses even one call at a time gets its refusal through', async () => {
  const throttle = createThrottle(8)
  expect(await statusesOf(8, () => throttle(limitedTo(0).send))).toEqual(new Set([429]))
})

test.each([
  ['seconds', () => '120'],
  ['a date', () => new Date(Date.now() + 120_999).toUTCString()],
])('Retry-After in %s holds every call back, also beyond a minute', async (_, after) => {
  const throttle = createThrottle(2)
  const start = Date.now()
  const sentAt = []
  const send = async () =>
    sentAt.push(Date.now() - start) === 1
      ? new Response(null, { status: 429, headers: { 'retry-after': after() } })
      : new Response('ok')
  await statusesOf(1, () => throttle(send))
  expect(sentAt).toHaveLength(2)
  expect(sentAt[1]).toBeGreaterThanOrEqual(120_000)
})
