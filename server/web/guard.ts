import { randomBytes } from 'node:crypto'
import type { IncomingMessage } from 'node:http'

// The app has no login, so these checks are all that keeps another web page in the same browser
// from reading the data or spending the user's key.

export const isLoopback = (host: string): boolean =>
  /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host)

/** Why a request is refused, or null. */
export function refusalOf({
  method,
  headers,
}: Pick<IncomingMessage, 'method' | 'headers'>): string | null {
  const { host = '', origin, 'sec-fetch-site': site, 'sec-fetch-dest': destination } = headers
  // Any other name could be a stranger's, pointed at this machine.
  if (!isLoopback(host.replace(/:\d+$/, ''))) return 'Open the app as 127.0.0.1 or localhost.'
  const isForeign =
    (origin !== undefined && origin !== `http://${host}`) ||
    site === 'cross-site' ||
    site === 'same-site'
  const isLink = method === 'GET' && destination === 'document'
  return isForeign && !isLink ? 'Requests from other sites are refused.' : null
}

export function contentSecurityPolicy(dev: boolean): string {
  const nonce = randomBytes(16).toString('base64')
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}'${dev ? " 'unsafe-eval'" : ''}`,
    // KaTeX and the charts place things with style attributes.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "font-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ')
}
