import { budgets } from '@/core/budget'
import type { ModelReply } from '@/core/trace/model'
import type { Run } from '@/server/db/generated/client'

type Limits = Pick<Run, 'maxTotalTokens' | 'maxCost'>
type Usage = Pick<
  Run,
  'promptTokens' | 'completionTokens' | 'cost' | 'largestTokens' | 'largestCost' | 'simulated'
>

export interface Meter {
  /** The run's totals, which only the worker that carries it changes. */
  usage: Usage
  limits: Limits
  /** Waits until the budgets have room for a call. Gives the reason if they never will. */
  reserve(): Promise<string | undefined>
  /** Replaces a reservation with what its call used. */
  settle(reply?: ModelReply): void
}

/**
 * Keeps a run to its budgets of tokens and money. No one knows a call's size beforehand, so each
 * reserves as much as the run's largest so far.
 */
export function openMeter(run: Usage & Limits): Meter {
  const { promptTokens, completionTokens, cost, largestTokens, largestCost, simulated } = run
  const usage = { promptTokens, completionTokens, cost, largestTokens, largestCost, simulated }
  const waiting: (() => void)[] = []
  let inFlight = 0
  let unreported: 'tokens' | 'cost' | undefined

  function obstacle(): string | undefined {
    const { maxTotalTokens, maxCost } = meter.limits
    if (unreported) {
      return `The endpoint does not report a call's ${unreported}, so the budget cannot be kept. Cancel the run, and launch one with a budget of calls.`
    }
    // The first call goes alone, to give a size.
    const lacksRoom = (max: number, used: number, largest: number) =>
      usage.largestTokens === 0 ? inFlight > 0 : used + (inFlight + 1) * largest > max
    const tokens = Number(usage.promptTokens + usage.completionTokens)
    if (maxTotalTokens !== null && lacksRoom(Number(maxTotalTokens), tokens, usage.largestTokens))
      return budgets.maxTotalTokens.spent
    if (maxCost !== null && lacksRoom(maxCost, usage.cost, usage.largestCost))
      return budgets.maxCost.spent
  }

  function record({ promptTokens, completionTokens = 0, cost, simulated = false }: ModelReply) {
    if (meter.limits.maxTotalTokens !== null && !promptTokens) unreported = 'tokens'
    if (meter.limits.maxCost !== null && cost === undefined && !simulated) unreported = 'cost'
    usage.promptTokens += BigInt(promptTokens ?? 0)
    usage.completionTokens += BigInt(completionTokens)
    usage.cost += cost ?? 0
    usage.largestTokens = Math.max(usage.largestTokens, (promptTokens ?? 0) + completionTokens)
    usage.largestCost = Math.max(usage.largestCost, cost ?? 0)
    usage.simulated ||= simulated
  }

  const meter: Meter = {
    usage,
    limits: run,
    async reserve() {
      // Calls in flight mostly use less than they reserved.
      while (obstacle() && inFlight > 0) await new Promise<void>((wake) => waiting.push(wake))
      const reason = obstacle()
      if (!reason) inFlight++
      return reason
    },
    settle(reply) {
      if (reply) record(reply)
      inFlight--
      for (const wake of waiting.splice(0)) wake()
    },
  }
  return meter
}
