import type { IncomingMessage, ServerResponse } from 'node:http'
import type { TRPCError } from '@trpc/server'
import { log } from '@/server/log'
import { refusalOf } from '@/server/trpc/refusal'

/** No query, which holds what people search for. */
export const placeOf = ({ method, url = '' }: IncomingMessage) => ({
  method,
  path: url.split('?')[0]!.slice(0, 200),
})

export function logProcedureError({ error, path }: { error: TRPCError; path?: string }): void {
  if (error.code === 'INTERNAL_SERVER_ERROR' && refusalOf(error.cause) === null) {
    log.error({ procedure: path, err: error.cause ?? error }, 'procedure failed')
  }
}

/** Who sent each request, once that is known. */
export const senders = new WeakMap<IncomingMessage, string>()

export function logIfFailed(request: IncomingMessage, response: ServerResponse): void {
  const [started, address] = [performance.now(), request.socket.remoteAddress]
  response.on('finish', () => {
    const status = response.statusCode
    if (status < 400) return
    const ms = Math.round(performance.now() - started)
    const facts = { ...placeOf(request), status, person: senders.get(request), address, ms }
    log[status < 500 ? 'warn' : 'error'](facts, 'request failed')
  })
}
