import { z } from 'zod'

/** A run pauses before the call that would take it past any of these. */
export const budgetSchema = z.object({
  maxCalls: z.int32().min(1).optional(),
  /** Prompt and completion tokens together. */
  maxTotalTokens: z.int().min(1).optional(),
  /** In US dollars. */
  maxCost: z.number().positive().optional(),
})
export type Budget = z.infer<typeof budgetSchema>
export type BudgetName = keyof Budget

export const budgets = {
  maxCalls: {
    label: 'Call budget',
    option: '--max-calls',
    spent: 'Its budget of model calls is spent. Raise it to go on.',
  },
  maxTotalTokens: {
    label: 'Token budget',
    option: '--max-total-tokens',
    spent: 'Its budget of tokens has no room for another call. Raise it to go on.',
  },
  maxCost: {
    label: 'Dollar budget',
    option: '--max-cost',
    spent: 'Its budget in dollars has no room for another call. Raise it to go on.',
  },
} satisfies Record<BudgetName, object>

/** The budget that a run paused on, if it did. */
export const spentBudget = ({ reason }: { reason: string | null }): BudgetName | undefined =>
  budgetSchema.keyof().options.find((name) => reason?.startsWith(budgets[name].spent))

/** Why a run pauses with some of a budget left. `lost` is kept back for calls whose worker died. */
export function noRoom(
  name: 'maxTotalTokens' | 'maxCost',
  { left, needed, lost }: { left: number; needed: number; lost: number },
): string {
  const shown = (amount: number) =>
    name === 'maxCost' ? `$${amount.toFixed(4)}` : `${amount.toLocaleString('en')} tokens`
  const keptBack =
    shown(Math.max(0, lost)) === shown(0)
      ? ''
      : ` Calls that were in flight when a worker died count as ${shown(lost)}.`
  return `${budgets[name].spent} It has ${shown(Math.max(0, left))} left, and the next call may take ${shown(needed)}.${keptBack}`
}
