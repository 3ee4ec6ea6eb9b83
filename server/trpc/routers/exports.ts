import { z } from 'zod'
import { exportFormats } from '@/server/services/export'
import { prepareDownload } from '@/server/services/views/downloads'
import { selectionSchema } from '@/server/services/views/sample-filter'
import { procedure, router } from '../base'

export const exporting = router({
  formats: procedure.query(() => exportFormats),
  export: procedure
    .input(
      z.object({ selection: selectionSchema, format: z.string(), includeSimulated: z.boolean() }),
    )
    .mutation(({ ctx, input }) =>
      prepareDownload(ctx, { ...input, dataset: input.selection.dataset }),
    ),
})
