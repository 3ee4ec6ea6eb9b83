'use server'

import type { Outcome } from '@/components/runs/run-actions'
import type { Inputs } from '@/components/shell/api'
import type { Budget } from '@/core/budget'
import { messageOf } from '@/core/errors'
import type { Api } from '@/server/web/handover'
import { api } from './api'

async function act<T>(call: (runs: Api['runs']) => Promise<T>): Promise<Outcome<T>> {
  try {
    return { ok: true, value: await call((await api()).runs) }
  } catch (error) {
    return { ok: false, message: messageOf(error) }
  }
}

export async function launch(request: Inputs['runs']['launch']) {
  return act((runs) => runs.launch(request))
}

export async function rerun(request: Inputs['runs']['rerun']) {
  return act((runs) => runs.rerun(request))
}

export async function rerunSelection(request: Inputs['runs']['rerunSelection']) {
  return act((runs) => runs.rerunSelection(request))
}

export async function pause(id: number) {
  return act((runs) => runs.pause({ id }))
}

export async function resume(id: number, budget: Budget) {
  return act((runs) => runs.resume({ id, budget }))
}

export async function cancel(id: number) {
  return act((runs) => runs.cancel({ id }))
}
