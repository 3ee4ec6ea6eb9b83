import { PROMPT_VERSION } from '@/core/protocol/converse'
import { bindingsOf, runSettingsSchema, type Launch, type RunSettings } from '@/core/run-settings'
import type { Workbench } from '@/server/workbench'
import { listCustomOperators } from '../custom-operators'
import { chooseEndpoint } from '../endpoints'

/** Everything that a run's results depend on, resolved now so that later changes cannot reach it. */
export async function freezeSettings(
  wb: Workbench,
  request: Partial<Launch> & { endpoint: string },
): Promise<{ settings: RunSettings; simulated: boolean }> {
  const roles = await Promise.all(
    Object.entries(request.roles ?? {}).map(async ([role, choice]) => [
      role,
      await chooseEndpoint(wb, choice),
    ]),
  )
  const settings = runSettingsSchema.parse({
    ...request,
    ...(await chooseEndpoint(wb, request.endpoint)),
    roles: Object.fromEntries(roles),
    customOperators: request.mode === 'evolve' ? await listCustomOperators(wb) : [],
    promptVersion: PROMPT_VERSION,
  })
  return {
    settings,
    simulated: bindingsOf(settings).some(({ endpoint }) => endpoint.source === 'practice'),
  }
}
