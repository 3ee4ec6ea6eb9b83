import { randomBytes } from 'node:crypto'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { isLoopback, type Exposure } from './exposure'
import { sendText } from './send'

// These checks keep another web page in the same browser from reading the data or spending the key.

/** Why a request is refused, or null. */
export function refusalOf(
  { method, headers }: Pick<IncomingMessage, 'method' | 'headers'>,
  exposure: Exposure,
): string | null {
  const { host = '', origin, 'sec-fetch-site': site, 'sec-fetch-dest': destination } = headers
  // Any other name could be a stranger's, pointed at this machine. Such a name gets no session's
  // cookie, so with accounts a proxy or a health check may use whichever it likes.
  if (!exposure.accounts && !isLoopback(host.replace(/:\d+$/, ''))) {
    return 'Open the app as 127.0.0.1 or localhost. For any other name, start it with --url.'
  }
  if (method === 'GET' && destination === 'document') return null
  if (site === 'cross-site' || site === 'same-site') return 'Requests from other sites are refused.'
  if (origin === undefined || origin === (exposure.origin ?? `http://${host}`)) return null
  return exposure.origin
    ? `Open the app at ${exposure.origin}.`
    : 'Requests from other sites are refused. Behind a proxy, start the app with --url and its public address.'
}

function contentSecurityPolicy(dev: boolean): string {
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

/** Refuses the request and gives false, or readies it and its response. */
export function guard(
  request: IncomingMessage,
  response: ServerResponse,
  exposure: Exposure,
  dev: boolean,
): boolean {
  const refusal = request.url?.startsWith('/') ? refusalOf(request, exposure) : 'Ask for a path.'
  if (refusal) {
    sendText(response, 403, refusal)
    return false
  }
  const policy = contentSecurityPolicy(dev)
  Object.assign(request.headers, {
    // Next takes the nonce for its own scripts from the request.
    'content-security-policy': policy,
    // And checks a server action's origin against this, which no client may choose.
    'x-forwarded-host': exposure.origin ? new URL(exposure.origin).host : request.headers.host,
  })
  response.setHeader('content-security-policy', policy)
  response.setHeader('x-content-type-options', 'nosniff')
  response.setHeader('cross-origin-resource-policy', 'same-origin')
  response.setHeader('referrer-policy', 'same-origin')
  return true
}
