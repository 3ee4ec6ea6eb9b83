import { z } from 'zod'
import { stageSchema } from '@/core/release/row'
import { exportFormats } from '@/server/services/export'
import { prepareDownload } from '@/server/services/views/downloads'
import { selectionSchema } from '@/server/services/views/sample-filter'
import { inDataset, procedure, router } from '../base'

const choice = { format: z.string(), stage: stageSchema.optional() }

export const exporting = router({
  formats: procedure.query(() => exportFormats),
  export: procedure
    .input(z.object({ ...choice, selection: selectionSchema, includeSimulated: z.boolean() }))
    .mutation(({ ctx, input }) =>
      prepareDownload(ctx, { ...input, dataset: input.selection.dataset }),
    ),
  release: procedure
    .input(inDataset.extend({ ...choice, release: z.string() }))
    .mutation(({ ctx, input }) => prepareDownload(ctx, input)),
})
