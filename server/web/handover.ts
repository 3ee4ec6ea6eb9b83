import type { AppRouter } from '@/server/trpc/router'

export type Api = ReturnType<AppRouter['createCaller']>

/** All that pages and server actions can reach. */
export interface Handover {
  /** The procedures, called as whoever sent these headers. */
  apiFor(headers: Headers): Promise<Api>
}

// Next bundles its own copy of every module, so the serving process hands over through a global.
const shared = globalThis as { verievol?: Handover }

export function handOver(handover: Handover): void {
  shared.verievol = handover
}

export function handedOver(): Handover {
  if (!shared.verievol) throw new Error('Start the app with `verievol serve`.')
  return shared.verievol
}
