import pLimit from 'p-limit'

const DEFAULT_WAIT_MS = 500
const LONGEST_WAIT_MS = 10 * 60_000
/** How soon a waiting request notices that it was aborted. */
const TICK_MS = 250

/** Seconds or a date, or OpenAI's milliseconds. */
function waitAskedFor(headers: Headers): number {
  const after = headers.get('retry-after') ?? ''
  const stated = [
    parseFloat(headers.get('retry-after-ms') ?? ''),
    Number(after || NaN) * 1000,
    Date.parse(after) - Date.now(),
  ]
  return Math.min(stated.find(Number.isFinite) ?? DEFAULT_WAIT_MS, LONGEST_WAIT_MS)
}

export type Throttle = (send: () => Promise<Response>, signal?: AbortSignal) => Promise<Response>

/**
 * Keeps an endpoint's requests to what it will take. A 429 halves the number in flight and holds
 * all of them back for as long as it asks; each full round of successes adds one again.
 */
export function createThrottle(most: number): Throttle {
  const limit = pLimit(most)
  let openAt = 0
  let successes = 0
  let cuts = 0

  async function attempt(send: () => Promise<Response>, signal?: AbortSignal) {
    while (Date.now() < openAt) {
      await new Promise((resolve) => setTimeout(resolve, Math.min(TICK_MS, openAt - Date.now())))
      signal?.throwIfAborted()
    }
    // It took its place before a cut, and must queue again.
    if (limit.activeCount > limit.concurrency) return null
    const [cutsBefore, wasAlone] = [cuts, limit.concurrency === 1]
    const response = await send()
    if (response.status !== 429) {
      if (response.ok && ++successes >= limit.concurrency && limit.concurrency < most) {
        successes = 0
        limit.concurrency++
      }
      return response
    }
    openAt = Math.max(openAt, Date.now() + waitAskedFor(response.headers))
    // The requests that were in flight together are one signal, not many.
    if (cutsBefore === cuts) {
      cuts++
      successes = 0
      limit.concurrency = Math.ceil(limit.concurrency / 2)
    }
    // While we can still slow down, the fault is ours and costs the caller no retry.
    return wasAlone ? response : null
  }

  return async (send, signal) => {
    for (;;) {
      const response = await limit(attempt, send, signal)
      if (response) return response
    }
  }
}
