import { z } from 'zod'
import { budgetSchema } from '@/core/budget'
import type { RerunRequest } from '@/core/review/rerun'
import type { LaunchRequest } from '@/core/run-settings'
import { launchRun } from '@/server/services/runs/launch'
import { rerunSample, rerunSelection, type SelectionRerun } from '@/server/services/runs/rerun'
import { cancelRun, pauseRun, resumeRun } from '@/server/services/runs/runs'
import { admin, reviewer } from '../base'

const ofRun = z.object({ id: z.int32() })

/** What the server actions call. The first three services parse their own input. */
export const runControls = {
  launch: admin
    .input(z.custom<LaunchRequest>())
    .mutation(({ ctx, input }) => launchRun(ctx, input)),
  rerun: reviewer
    .input(z.custom<RerunRequest>())
    .mutation(({ ctx, input }) => rerunSample(ctx, input)),
  rerunSelection: admin
    .input(z.custom<SelectionRerun>())
    .mutation(({ ctx, input }) => rerunSelection(ctx, input)),
  pause: admin.input(ofRun).mutation(({ ctx, input }) => pauseRun(ctx, input.id)),
  resume: admin
    .input(ofRun.extend({ budget: budgetSchema }))
    .mutation(({ ctx, input }) => resumeRun(ctx, input.id, input.budget)),
  cancel: admin.input(ofRun).mutation(({ ctx, input }) => cancelRun(ctx, input.id)),
}
