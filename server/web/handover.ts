import type { Me } from '@/core/access/account'
import type { AppRouter } from '@/server/trpc/router'

export type Api = ReturnType<AppRouter['createCaller']>

/**
 * All that pages and server actions can reach: who sent these headers, and the procedures called as
 * them. Null for someone who is not signed in.
 */
type Handover = (headers: Headers) => Promise<{ me: Me; api: Api } | null>

// Next bundles its own copy of every module, so the serving process hands over through a global.
const shared = globalThis as { verievol?: Handover }

export function handOver(handover: Handover): void {
  shared.verievol = handover
}

export const visitorOf: Handover = (headers) => {
  if (!shared.verievol) throw new Error('Start the app with `verievol serve`.')
  return shared.verievol(headers)
}
