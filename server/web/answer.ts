import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http'
import { SIGNED_OUT } from '@/core/access/account'
import { allows, notAllowed } from '@/core/access/roles'
import { hasAccounts } from '@/server/access/people'
import type { Visit } from '@/server/access/sessions'
import { log } from '@/server/log'
import { refusalOf } from '@/server/trpc/refusal'
import { appRouter } from '@/server/trpc/router'
import type { Workbench } from '@/server/workbench'
import type { Exposure } from './exposure'
import { contextOf, type Served } from './gate'
import { guard } from './guard'
import { handOver } from './handover'
import { isOpenPage, openRoutes } from './open-routes'
import { logIfFailed, logProcedureError, placeOf, senders } from './request-log'
import { routeFinder } from './route-table'
import { routes } from './routes'
import { sendText } from './send'

const [findOpenRoute, findRoute] = [routeFinder(openRoutes), routeFinder(routes)]

function visitOf(request: IncomingMessage, response: ServerResponse): Visit {
  return {
    headers: new Headers(request.headers as Record<string, string>),
    address: request.socket.remoteAddress,
    setCookies: (cookies) =>
      void (response.headersSent || response.appendHeader('set-cookie', cookies)),
  }
}

function askToSignIn(request: IncomingMessage, response: ServerResponse): void {
  const isPage = request.method === 'GET' && request.headers.accept?.includes('text/html')
  if (!isPage) return sendText(response, 401, SIGNED_OUT)
  const query = request.url === '/' ? '' : `?${new URLSearchParams({ next: request.url! })}`
  response.writeHead(303, { location: `/sign-in${query}` }).end()
}

/** Whatever is not listed as open needs at least a viewer, also a page that is added later. */
async function answer(
  served: Served,
  pages: RequestListener,
  request: IncomingMessage,
  response: ServerResponse,
) {
  const method = request.method!
  const { pathname, searchParams: query } = new URL(`http://app${request.url}`)
  if (isOpenPage(method, pathname)) return pages(request, response)
  if (pathname.startsWith('/api/')) response.setHeader('cache-control', 'no-store')
  const visit = visitOf(request, response)
  const open = findOpenRoute(method, pathname)
  if (open) return open.route.answer({ ...served, visit, request, response, id: open.id })

  const ctx = await contextOf(served, visit)
  if (!ctx) return askToSignIn(request, response)
  senders.set(request, ctx.reviewer)
  const found = findRoute(method, pathname)
  if (!found) return pages(request, response)
  const { route, id } = found
  if (!allows(ctx.role, route.role))
    return sendText(response, 403, notAllowed(ctx.role, route.role))
  const isStillIn = async () => (await contextOf(served, { headers: visit.headers })) !== null
  await route.answer({ ctx, request, response, id, query, isStillIn })
}

function answerFailure(request: IncomingMessage, response: ServerResponse, err: unknown): void {
  const refusal = refusalOf(err)
  const hasLeft = (err as NodeJS.ErrnoException).code === 'ERR_STREAM_PREMATURE_CLOSE'
  if (refusal === null && !hasLeft) log.error({ ...placeOf(request), err }, 'route failed')
  if (response.headersSent) return void response.destroy()
  request.resume()
  sendText(response, refusal ? 400 : 500, refusal ?? 'The server failed. Its log has the cause.')
}

function serveToPages(served: Served): void {
  handOver(async (headers) => {
    const ctx = await contextOf(served, { headers })
    if (!ctx) return null
    return {
      me: { name: ctx.reviewer, role: ctx.role, hasAccount: Boolean(ctx.person) },
      api: appRouter.createCaller(ctx, { onError: logProcedureError }),
    }
  })
}

/** Answers our own routes, and leaves the rest to `pages`. */
export async function answerer(
  wb: Workbench,
  { dev = false, ...asked }: Exposure & { dev?: boolean },
  pages: RequestListener,
): Promise<{ accounts: boolean; listener: RequestListener }> {
  // Once there are accounts, a flag that is forgotten behind a proxy must not let everyone in.
  const accounts = asked.accounts || (await hasAccounts(wb.db))
  const exposure = { ...asked, accounts }
  const served: Served = { wb }
  if (accounts) {
    const { openSessions } = await import('@/server/access/sessions')
    served.sessions = await openSessions(wb.db, { secure: /^https:/.test(asked.origin ?? '') })
  }
  serveToPages(served)

  function listener(request: IncomingMessage, response: ServerResponse) {
    // A lone user reads each refusal on screen, and their console stays quiet.
    if (accounts) logIfFailed(request, response)
    if (!guard(request, response, exposure, dev)) return
    answer(served, pages, request, response).catch((err) => answerFailure(request, response, err))
  }
  return { accounts, listener }
}
