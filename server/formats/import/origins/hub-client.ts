import { randomUUID } from 'node:crypto'
import { createWriteStream } from 'node:fs'
import { mkdir, rename, rm, stat } from 'node:fs/promises'
import path from 'node:path'
import { pipeline } from 'node:stream/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import { EnvHttpProxyAgent, fetch, type Dispatcher, type Response } from 'undici'
import type { z } from 'zod'
import { Fault, InputError, messageOf } from '@/core/errors'
import type { Errand } from './origin'

export interface Hub {
  endpoint?: string
  token?: string
}

const RETRIES = 4
const PASSING = [408, 429, 500, 502, 503, 504]
/** The Hub counts requests in windows of five minutes. */
const LONGEST_WAIT_SECONDS = 310

let dispatcher: Dispatcher | undefined

function secondsToWait({ headers }: Response, tries: number): number {
  const untilReset = /;\s*r=0\s*;\s*t=(\d+)/.exec(headers.get('ratelimit') ?? '')?.[1]
  const stated = parseFloat(untilReset ?? headers.get('retry-after') ?? '')
  // The time to the reset is rounded down.
  return Math.min(stated >= 0 ? stated * 1.02 : 2 ** tries, LONGEST_WAIT_SECONDS)
}

/** The Hub names the cause in two headers. Its 401 alone may mean private, gated or absent. */
function refusal(name: string, { status, headers }: Response): string {
  const code = headers.get('x-error-code')
  if (code === 'RevisionNotFound') return `${name} has no such revision.`
  if (code === 'GatedRepo')
    return `${name} is gated. Accept its terms on the Hub, and set HF_TOKEN to a token of that account.`
  if (headers.get('x-error-message')?.startsWith('Invalid credentials'))
    return 'The Hub refused HF_TOKEN, which is wrong or has expired.'
  return `The Hub has no dataset ${name} that you may read (${status}). For a private or gated one, accept its terms and set HF_TOKEN.`
}

/** Requests about one dataset, which wait out the Hub's rate limit and its passing faults. */
export function hubClient(
  name: string,
  { endpoint = 'https://huggingface.co', token }: Hub,
  { signal, onStep }: Errand,
) {
  if (!/^https?:\/\//.test(endpoint) || !URL.canParse(endpoint))
    throw new InputError('HF_ENDPOINT must be an address that starts with https:// or http://.')
  const base = endpoint.replace(/\/+$/, '')

  async function get(place: string, headers = {}, tries = 0): Promise<Response> {
    const url = new URL(place.startsWith('/') ? base + place : place)
    // On a redirect to another host, fetch drops the token too.
    const isOwn = token && url.origin === new URL(base).origin
    const response = await fetch(url, {
      headers: { ...headers, ...(isOwn && { authorization: `Bearer ${token}` }) },
      signal,
      dispatcher: (dispatcher ??= new EnvHttpProxyAgent()),
    }).catch((cause: Error) => {
      signal?.throwIfAborted()
      throw new Fault(`${url.host} cannot be reached (${messageOf(cause.cause ?? cause)}).`, {
        cause,
      })
    })
    if (response.ok) return response
    await response.body?.cancel()
    const { status } = response
    if ([401, 403, 404].includes(status)) throw new InputError(refusal(name, response))
    if (!PASSING.includes(status) || tries === RETRIES)
      throw new Fault(`${url.host} answered ${status} for ${name}. Import again later.`)
    const seconds = secondsToWait(response, tries)
    onStep?.(`${url.host} answered ${status}: waiting ${Math.ceil(seconds)} s`)
    await sleep(seconds * 1000, null, { signal })
    return get(place, headers, tries + 1)
  }

  async function json<Schema extends z.ZodType>(place: string, schema: Schema) {
    const response = await get(place)
    const { data } = schema.safeParse(await response.json().catch(() => null))
    if (!data) throw new Fault(`The reply about ${name} is not the Hub's. Check HF_ENDPOINT.`)
    return { data, next: /<([^>]+)>;\s*rel="next"/.exec(response.headers.get('link') ?? '')?.[1] }
  }

  /** Where the connection drops, it goes on from the bytes that it has. */
  async function download(
    place: string,
    file: string,
    { size, onBytes }: { size?: number; onBytes(bytes: number): void },
  ): Promise<void> {
    const partial = `${file}.${randomUUID()}`
    const saved = async () => (await stat(partial).catch(() => null))?.size ?? 0
    await mkdir(path.dirname(file), { recursive: true })
    try {
      for (let tries = 0; ; tries++) {
        const from = await saved()
        // A range counts the bytes of the file itself, so none may come compressed.
        const wanted = { 'accept-encoding': 'identity', ...(from && { range: `bytes=${from}-` }) }
        const { status, body } = await get(place, wanted)
        const goesOn = status === 206
        async function* counted() {
          let bytes = goesOn ? from : 0
          for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
            onBytes((bytes += chunk.length))
            yield chunk
          }
        }
        try {
          await pipeline(counted, createWriteStream(partial, { flags: goesOn ? 'a' : 'w' }))
          if (size !== undefined && (await saved()) !== size) throw new Error('cut short')
          return await rename(partial, file)
        } catch (cause) {
          signal?.throwIfAborted()
          if (tries < RETRIES) continue
          const why = `${path.basename(file)} did not arrive whole (${messageOf(cause)}).`
          throw new Fault(`${why} Import again.`, { cause })
        }
      }
    } finally {
      await rm(partial, { force: true })
    }
  }

  return { json, download }
}
