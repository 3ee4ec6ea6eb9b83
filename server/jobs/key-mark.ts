import { createHash } from 'node:crypto'
import { bindingsOf, type RunSettings } from '@/core/run-settings'
import { connectionTo } from '@/server/services/endpoints'
import type { Workbench } from '@/server/workbench'

/**
 * Tells whether two processes would pay for a run with the same keys. A worker with another key,
 * or none, must not join in and spend it, or pause the run. Two bytes give no key away.
 */
export async function keyMark(wb: Workbench, settings: RunSettings): Promise<string> {
  const hash = createHash('sha256')
  for (const { endpoint } of bindingsOf(settings)) {
    if (endpoint.source !== 'practice') hash.update((await connectionTo(wb, endpoint)).apiKey ?? '')
  }
  return hash.digest('hex').slice(0, 4)
}
