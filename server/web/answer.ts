import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http'
import { allows, notAllowed } from '@/core/access/roles'
import { log } from '@/server/log'
import type { Context } from '@/server/trpc/base'
import { refusalOf } from '@/server/trpc/refusal'
import { appRouter } from '@/server/trpc/router'
import type { Workbench } from '@/server/workbench'
import { handOver } from './handover'
import { logProcedureError } from './request-log'
import { reviewerOf } from './reviewer'
import { findRoute } from './routes'
import { sendText } from './send'

/** Answers our own routes, and leaves the rest to `pages`. */
export function answerer(wb: Workbench, pages: RequestListener): RequestListener {
  const contextOf = (cookie?: string | null): Context => ({
    ...wb,
    reviewer: reviewerOf(new Headers({ cookie: cookie ?? '' })),
    role: 'admin',
  })
  handOver({
    apiFor: async (headers) =>
      appRouter.createCaller(contextOf(headers.get('cookie')), { onError: logProcedureError }),
  })

  async function answer(request: IncomingMessage, response: ServerResponse) {
    const { pathname, searchParams: query } = new URL(`http://app${request.url}`)
    const found = findRoute(request.method!, pathname)
    if (!found) return pages(request, response)
    const { route, id } = found
    const ctx = contextOf(request.headers.cookie)
    if (!allows(ctx.role, route.role)) {
      return sendText(response, 403, notAllowed(ctx.role, route.role))
    }
    await route.answer({ ctx, request, response, id, query })
  }

  return (request, response) =>
    answer(request, response).catch((err: NodeJS.ErrnoException) => {
      const refusal = refusalOf(err)
      const hasLeft = err.code === 'ERR_STREAM_PREMATURE_CLOSE'
      if (refusal === null && !hasLeft) log.error({ err }, 'request failed')
      if (response.headersSent) return void response.destroy()
      request.resume()
      sendText(
        response,
        refusal ? 400 : 500,
        refusal ?? 'The server failed. Its log has the cause.',
      )
    })
}
