import type { inferRouterInputs, inferRouterOutputs } from '@trpc/server'
import { createTRPCContext } from '@trpc/tanstack-react-query'
import type { AppRouter } from '@/server/trpc/router'

export const { TRPCProvider, useTRPC, useTRPCClient } = createTRPCContext<AppRouter>()

export type Inputs = inferRouterInputs<AppRouter>
export type Outputs = inferRouterOutputs<AppRouter>

export const UNREACHABLE = 'The server cannot be reached. Check that VeriEvol is still running.'

/** As `fetch`, with a message that a user can act on where the browser's is "Failed to fetch". */
export const reach: typeof fetch = (input, init) =>
  fetch(input, init).catch((cause: unknown) => {
    throw new Error(UNREACHABLE, { cause })
  })
