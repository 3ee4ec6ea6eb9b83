import { lookup } from 'node:dns'
import { isIP, type LookupFunction } from 'node:net'
import ipaddr from 'ipaddr.js'
import { Agent, buildConnector, fetch } from 'undici'
import { messageOf } from '@/core/errors'
import { inMegabytes, MAX_IMAGE_BYTES } from '../limits'

const TIMEOUT_MS = 60_000

/** False for loopback, private, link-local and every other reserved range, in either family. */
export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address)
  const isGlobal = parsed.kind() === 'ipv4' || parsed.match(ipaddr.parseCIDR('2000::/3'))
  return isGlobal && parsed.range() === 'unicast'
}

const refusal = () => new Error('it is a private address, which needs --allow-private')

/** Checks the addresses that the socket will use, so a name cannot change its answer in between. */
const publicLookup: LookupFunction = (host, options, done) =>
  lookup(host, options, (error, found, family) => {
    const addresses = error ? [] : typeof found === 'string' ? [found] : found.map((a) => a.address)
    done(error ?? (addresses.every(isPublicAddress) ? null : refusal()), found, family)
  })

/** Every connection passes here, those of redirects too. */
function publicConnector(): buildConnector.connector {
  const connect = buildConnector({ lookup: publicLookup })
  return (options, done) =>
    isIP(options.hostname) && !isPublicAddress(options.hostname)
      ? done(refusal(), null)
      : connect(options, done)
}

interface Fetching {
  allowPrivate: boolean
  signal?: AbortSignal
  note(text: string): void
}

/** An image that does not arrive is a missing one, which a later import can complete. */
export function imageDownloader({ allowPrivate, signal, note }: Fetching) {
  const dispatcher = new Agent(allowPrivate ? {} : { connect: publicConnector() })
  let failures = 0

  async function download(url: string): Promise<Uint8Array> {
    const signals = [AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])]
    const response = await fetch(url, { dispatcher, signal: AbortSignal.any(signals) })
    if (!response.ok) {
      await response.body?.cancel()
      throw new Error(`the server answered ${response.status}`)
    }
    const chunks: Uint8Array[] = []
    let size = 0
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      if ((size += chunk.length) > MAX_IMAGE_BYTES)
        throw new Error(`it is larger than the limit of ${inMegabytes(MAX_IMAGE_BYTES)}`)
      chunks.push(chunk)
    }
    return Buffer.concat(chunks)
  }

  return (url: string): Promise<Uint8Array | null> =>
    download(url).catch((error: Error) => {
      signal?.throwIfAborted()
      if (failures++ < 3) note(`${url} was not fetched: ${messageOf(error.cause ?? error)}.`)
      return null
    })
}
