import type { IncomingMessage, ServerResponse } from 'node:http'
import { nodeHTTPRequestHandler } from '@trpc/server/adapters/node-http'
import { databaseAnswers } from '@/server/access/health'
import type { Visit } from '@/server/access/sessions'
import { door } from '@/server/trpc/door'
import type { Served } from './gate'
import { logProcedureError } from './request-log'
import type { Place } from './route-table'
import { sendText } from './send'

const MAX_CALL_BYTES = 10_000

interface Exchange extends Served {
  visit: Visit
  request: IncomingMessage
  response: ServerResponse
  id: string
}

/** The routes that need no sign-in. */
export const openRoutes: (Place & { answer(exchange: Exchange): Promise<void> })[] = [
  {
    methods: ['GET', 'HEAD'],
    path: '/api/health',
    async answer({ wb, response }) {
      const ok = await databaseAnswers(wb)
      response.writeHead(ok ? 200 : 503, { 'content-type': 'application/json' })
      response.end(JSON.stringify({ ok }))
    },
  },
  {
    methods: ['POST'],
    path: '/api/door/*',
    async answer({ wb, sessions, visit, request, response, id }) {
      if (!sessions) return sendText(response, 404, 'This app runs without accounts.')
      await nodeHTTPRequestHandler({
        router: door,
        req: request,
        res: response,
        path: id,
        allowBatching: false,
        maxBodySize: MAX_CALL_BYTES,
        createContext: () => ({ db: wb.db, sessions, visit }),
        onError: logProcedureError,
      })
    },
  },
]

/** The two forms that let people in, and what they load. */
export const isOpenPage = (method: string, path: string): boolean =>
  method === 'GET' && /^\/(sign-in|join|icon\.svg|_next\/static\/.+)$/.test(path)
