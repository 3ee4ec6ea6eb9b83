import { z } from 'zod'
import { launchRequestSchema } from '@/core/run-settings'
import { countOpenSeeds } from '@/server/services/launch'
import { listRuns, runProgress } from '@/server/services/run-progress'
import { inDataset, procedure, router } from '../base'

export const runs = router({
  list: procedure.input(inDataset).query(({ ctx, input }) => listRuns(ctx, input.dataset)),
  progress: procedure
    .input(z.object({ id: z.int32() }))
    .query(({ ctx, input }) => runProgress(ctx, input.id)),
  openSeeds: procedure
    .input(launchRequestSchema.pick({ dataset: true, mode: true, again: true }))
    .query(({ ctx, input }) => countOpenSeeds(ctx, input.dataset, input.mode, input.again)),
})
