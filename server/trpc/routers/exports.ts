import { z } from 'zod'
import { stageSchema } from '@/core/release/row'
import { exportFormats } from '@/server/services/export/export'
import { prepareDownload } from '@/server/services/views/downloads'
import { selectionSchema } from '@/server/services/browse/selection'
import { admin, inDataset, router, viewer } from '../base'

const choice = { format: z.string(), stage: stageSchema.optional() }

// For admins: an export holds every label, also those that a blind review or an audit withholds.
export const exporting = router({
  formats: viewer.query(() => exportFormats),
  export: admin
    .input(z.object({ ...choice, selection: selectionSchema, includeSimulated: z.boolean() }))
    .mutation(({ ctx, input }) =>
      prepareDownload(ctx, { ...input, dataset: input.selection.dataset }),
    ),
  release: admin
    .input(inDataset.extend({ ...choice, release: z.string() }))
    .mutation(({ ctx, input }) => prepareDownload(ctx, input)),
})
