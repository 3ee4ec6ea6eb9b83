import type { IncomingMessage, ServerResponse } from 'node:http'
import { pipeline } from 'node:stream/promises'
import { nodeHTTPRequestHandler } from '@trpc/server/adapters/node-http'
import { z } from 'zod'
import type { Role } from '@/core/access/roles'
import { receiveFile } from '@/server/services/import/uploads'
import { openDownload } from '@/server/services/views/downloads'
import { picture } from '@/server/services/views/picture'
import { watchRun } from '@/server/services/views/watch-run'
import type { Context } from '@/server/trpc/base'
import { appRouter } from '@/server/trpc/router'
import { logProcedureError } from './request-log'
import type { Place } from './route-table'
import { sendText } from './send'

const MAX_CALL_BYTES = 32e6

interface Exchange {
  ctx: Context
  request: IncomingMessage
  response: ServerResponse
  /** What the path has in the place of `*`. */
  id: string
  query: URLSearchParams
  /** For an answer that goes on for long: false once they were removed or have signed out. */
  isStillIn(): Promise<boolean>
}

interface Route extends Place {
  role: Role
  answer(exchange: Exchange): Promise<void>
}

/** Answered ahead of Next, whose route layer would add milliseconds to each. */
export const routes: Route[] = [
  {
    methods: ['GET', 'POST'],
    path: '/api/trpc/*',
    // The least that any procedure asks; each checks its own.
    role: 'viewer',
    answer: ({ ctx, request, response, id }) =>
      nodeHTTPRequestHandler({
        router: appRouter,
        req: request,
        res: response,
        path: id,
        maxBodySize: MAX_CALL_BYTES,
        createContext: () => ctx,
        onError: logProcedureError,
      }),
  },
  {
    methods: ['GET'],
    path: '/api/images/*',
    role: 'viewer',
    async answer({ ctx, response, id, query }) {
      const found = await picture(ctx, { ...Object.fromEntries(query), hash: id })
      if (!found) return sendText(response, 404, 'There is no such image.')
      response.setHeader('content-type', found.type)
      // The address holds the hash of the content, which therefore never changes.
      response.setHeader('cache-control', 'private, max-age=31536000, immutable')
      response.end(found.bytes)
    },
  },
  {
    methods: ['GET'],
    path: '/api/runs/*/progress',
    role: 'viewer',
    /** Server-sent events, each a run's whole progress. */
    async answer({ ctx, response, id, isStillIn }) {
      const left = new AbortController()
      response.on('close', () => left.abort())
      const run = z.coerce.number().pipe(z.int32()).parse(id)
      response.setHeader('content-type', 'text/event-stream')
      // Or a proxy would hold events back.
      response.setHeader('cache-control', 'no-store, no-transform')
      response.setHeader('x-accel-buffering', 'no')
      for await (const progress of watchRun(ctx, run, left.signal)) {
        if (!(await isStillIn())) break
        response.write(`retry: 1000\ndata: ${JSON.stringify(progress)}\n\n`)
      }
      response.end()
    },
  },
  {
    methods: ['PUT'],
    path: '/api/uploads/*',
    role: 'admin',
    /** The body is one file, and `?path=` its place in the upload. */
    async answer({ ctx, request, response, id, query }) {
      // Left open when the file is refused, so that the sender can be told why.
      const body = request.iterator({ destroyOnReturn: false })
      await receiveFile(ctx, { id, place: query.get('path') ?? '', body })
      response.writeHead(204).end()
    },
  },
  {
    methods: ['GET'],
    path: '/api/downloads/*',
    role: 'admin',
    async answer({ ctx, response, id }) {
      const { type, body } = await openDownload(ctx, id)
      // The link names the file.
      response.writeHead(200, { 'content-type': type, 'content-disposition': 'attachment' })
      await pipeline(body, response)
    },
  },
]
