import { z } from 'zod'
import { launchRequestSchema } from '@/core/run-settings'
import { estimateRun } from '@/server/services/estimate'
import { listRuns, runProgress } from '@/server/services/run-progress'
import { inDataset, procedure, router } from '../base'

export const runs = router({
  list: procedure.input(inDataset).query(({ ctx, input }) => listRuns(ctx, input.dataset)),
  progress: procedure
    .input(z.object({ id: z.int32() }))
    .query(({ ctx, input }) => runProgress(ctx, input.id)),
  estimate: procedure.input(launchRequestSchema).query(({ ctx, input }) => estimateRun(ctx, input)),
})
