import { z } from 'zod'
import { launchRequestSchema, runStateSchema } from '@/core/run-settings'
import { estimateRun } from '@/server/services/runs/estimate'
import { calibrationFor, runSamplesFor } from '@/server/services/review/withholding'
import { listRuns, runProgress } from '@/server/services/runs/run-progress'
import { rejectionsOf } from '@/server/services/views/run-detail'
import { inDataset, router, viewer } from '../base'
import { operators } from './operators'
import { runControls } from './run-controls'

/** The state is only part of the browser's cache key, so that it asks once more when a run ends. */
const ofRun = viewer.input(z.object({ id: z.int32(), state: runStateSchema.optional() }))

export const runs = router({
  list: viewer.input(inDataset).query(({ ctx, input }) => listRuns(ctx, input.dataset)),
  estimate: viewer.input(launchRequestSchema).query(({ ctx, input }) => estimateRun(ctx, input)),
  progress: ofRun.query(({ ctx, input }) => runProgress(ctx, input.id)),
  samples: ofRun.query(({ ctx, input }) => runSamplesFor(ctx, input.id)),
  rejections: ofRun.query(({ ctx, input }) => rejectionsOf(ctx, input.id)),
  calibration: ofRun.query(({ ctx, input }) => calibrationFor(ctx, input.id)),
  ...runControls,
  operators,
})
