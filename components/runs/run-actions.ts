import { createContext, useContext } from 'react'
import type { Budget } from '@/core/budget'
import type { RerunRequest } from '@/core/review/rerun'
import type { LaunchRequest } from '@/core/run-settings'
import type { Inputs } from '../shell/api'

/** Next hides the message of what an action throws, so a refusal is returned. */
export type Outcome<T> = { ok: true; value: T } | { ok: false; message: string }

/** The server actions, which `app/` supplies. */
export interface RunActions {
  launch(request: LaunchRequest): Promise<Outcome<{ id: number }>>
  rerun(request: RerunRequest): Promise<Outcome<{ id: number }>>
  /** Verifies all the samples of a selection anew, in one run. */
  rerunSelection(request: {
    selection: Pick<Inputs['review']['queue'], 'dataset' | 'filter'>
    endpoint: string
    budget: Budget
  }): Promise<Outcome<{ id: number }>>
  pause(run: number): Promise<Outcome<void>>
  resume(run: number, budget: Budget): Promise<Outcome<void>>
  cancel(run: number): Promise<Outcome<void>>
}

export const RunActionsContext = createContext<RunActions | null>(null)

export const useRunActions = (): RunActions => useContext(RunActionsContext)!

export async function unwrap<T>(action: Promise<Outcome<T>>): Promise<T> {
  const outcome = await action.catch((cause: unknown) => {
    throw new Error('The server did not answer. Check that it is running, then reload.', { cause })
  })
  if (!outcome.ok) throw new Error(outcome.message)
  return outcome.value
}
