import { expectedCalls } from '@/core/estimate'
import { launchRequestSchema, type Binding, type LaunchRequest } from '@/core/run-settings'
import { roleSchema } from '@/core/trace/model'
import type { Db } from '@/server/db/types'
import type { Workbench } from '@/server/workbench'
import { freezeSettings } from './freeze-settings'
import { countOpenWork, takesSamples } from './open-work'

export interface Estimate {
  unit: 'seeds' | 'samples'
  /** How many match the launch, and how many of them it would take. */
  open: number
  taken: number
  calls: number
  /** In US dollars. Null unless every model has prices, or an earlier run that reported its cost. */
  cost: number | null
  /** Whether the size of a call comes from earlier runs of these models, or is assumed. */
  measured: boolean
}

const ASSUMED_TOKENS = { prompt: 1500, completion: 600 }

async function costOfCall(db: Db, { model, prices }: Binding) {
  const { _sum: used } = await db.run.aggregate({
    where: { settings: { path: ['model'], equals: model }, promptTokens: { gt: 0 } },
    _sum: { calls: true, promptTokens: true, completionTokens: true, cost: true },
  })
  const { calls } = used
  const tokens = calls
    ? {
        prompt: Number(used.promptTokens) / calls,
        completion: Number(used.completionTokens) / calls,
      }
    : ASSUMED_TOKENS
  const priced =
    prices && (tokens.prompt * prices.prompt + tokens.completion * prices.completion) / 1e6
  return {
    measured: Boolean(calls),
    cost: priced ?? (calls && used.cost ? used.cost / calls : null),
  }
}

export async function estimateRun(wb: Workbench, input: LaunchRequest): Promise<Estimate> {
  const launch = launchRequestSchema.parse(input)
  const open = await countOpenWork(wb, launch)
  const { settings } = await freezeSettings(wb, launch)
  const taken = Math.min(open, launch.limit ?? Infinity)
  const roles = await Promise.all(
    Object.entries(expectedCalls(launch))
      .filter(([, calls]) => calls > 0)
      .map(async ([role, calls]) => ({
        calls: calls * taken,
        ...(await costOfCall(wb.db, settings.roles[roleSchema.parse(role)] ?? settings)),
      })),
  )
  return {
    unit: takesSamples(launch) ? 'samples' : 'seeds',
    open,
    taken,
    calls: Math.round(roles.reduce((sum, { calls }) => sum + calls, 0)),
    cost: roles.every(({ cost }) => cost !== null)
      ? roles.reduce((sum, { calls, cost }) => sum + calls * cost!, 0)
      : null,
    measured: roles.every(({ measured }) => measured),
  }
}
