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
  budgetSchema.keyof().options.find((name) => budgets[name].spent === reason)
