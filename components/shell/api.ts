import type { inferRouterInputs, inferRouterOutputs } from '@trpc/server'
import { createTRPCContext } from '@trpc/tanstack-react-query'
import type { AppRouter } from '@/server/trpc/router'

export const { TRPCProvider, useTRPC, useTRPCClient } = createTRPCContext<AppRouter>()

export type Inputs = inferRouterInputs<AppRouter>
export type Outputs = inferRouterOutputs<AppRouter>

export const UNREACHABLE = 'The server cannot be reached. Check that VeriEvol is still running.'

/** Its detail says whether the latest call found this page's person signed out. */
export const SESSION_EVENT = 'verievol-signed-out'

/** As `fetch`, with a message that a user can act on where the browser's is "Failed to fetch". */
export const reach: typeof fetch = async (input, init) => {
  const response = await fetch(input, init).catch((cause: unknown) => {
    throw new Error(UNREACHABLE, { cause })
  })
  const { ok, status, headers } = response
  if (ok || status === 401) dispatchEvent(new CustomEvent(SESSION_EVENT, { detail: !ok }))
  const type = headers.get('content-type') ?? ''
  if (ok || type.includes('json')) return response
  // Refused before any procedure was reached: by us in a sentence, or by a proxy with a page.
  throw new Error(type.startsWith('text/plain') ? await response.text() : UNREACHABLE)
}
