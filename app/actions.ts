'use server'

import { z } from 'zod'
import type { Outcome } from '@/components/runs/run-actions'
import { budgetSchema, type Budget } from '@/core/budget'
import { messageOf } from '@/core/errors'
import type { RerunRequest } from '@/core/review/rerun'
import type { LaunchRequest } from '@/core/run-settings'
import { launchRun } from '@/server/services/launch'
import * as reruns from '@/server/services/rerun'
import { cancelRun, pauseRun, resumeRun } from '@/server/services/runs'
import { refusalOf } from '@/server/trpc/refusal'
import { currentWorkbench } from '@/server/web/current-workbench'
import type { Workbench } from '@/server/workbench'

const idSchema = z.int32()

async function act<T>(service: (wb: Workbench) => Promise<T>): Promise<Outcome<T>> {
  try {
    return { ok: true, value: await service(currentWorkbench()) }
  } catch (error) {
    const refusal = refusalOf(error)
    if (refusal === null) console.error(error)
    return { ok: false, message: refusal ?? messageOf(error) }
  }
}

export async function launch(request: LaunchRequest) {
  return act((wb) => launchRun(wb, request))
}

export async function rerun(request: RerunRequest) {
  return act((wb) => reruns.rerunSample(wb, request))
}

export async function rerunSelection(request: reruns.SelectionRerun) {
  return act((wb) => reruns.rerunSelection(wb, request))
}

export async function pause(run: number) {
  return act((wb) => pauseRun(wb, idSchema.parse(run)))
}

export async function resume(run: number, budget: Budget) {
  return act((wb) => resumeRun(wb, idSchema.parse(run), budgetSchema.parse(budget)))
}

export async function cancel(run: number) {
  return act((wb) => cancelRun(wb, idSchema.parse(run)))
}
