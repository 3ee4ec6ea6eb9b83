import type { Effects } from '@/core/trace/scope'
import { openScope } from '@/core/trace/scope'
import type { ImageStore } from '@/server/images/store'
import { createModelClient } from '@/server/models/client'

/** A scope for running a core pipeline with no database: steps run, and nothing is kept. */
export const unjournalledScope = (effects: Omit<Effects, 'journal'>, events = []) =>
  openScope(
    { ...effects, journal: { step: (_path, _request, _schema, effect) => effect() } },
    events,
  )

/** `complete` for a scope, through the real HTTP client. */
export function completeAt(baseUrl: string, images: ImageStore, model = 'practice') {
  const client = createModelClient({ baseUrl }, images, { retries: 0, concurrency: 64 })
  return (request) => client(request, { model, preset: 'other', prices: null })
}
