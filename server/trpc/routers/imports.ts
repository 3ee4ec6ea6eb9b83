import { z } from 'zod'
import { discardUpload, startUpload, uploadSizeSchema } from '@/server/services/uploads'
import {
  cancelImport,
  importRequestSchema,
  importSource,
  listSources,
  originSchema,
  previewRequestSchema,
  previewSource,
} from '@/server/services/views/import-sources'
import { procedure, router } from '../base'

export const imports = router({
  startUpload: procedure
    .input(uploadSizeSchema)
    .mutation(({ ctx, input }) => startUpload(ctx, input)),
  discardUpload: procedure
    .input(z.object({ id: z.uuid() }))
    .mutation(({ ctx, input }) => discardUpload(ctx, input.id)),
  // Mutations, so that only a POST from this app's own pages can make the server look at a path.
  sources: procedure
    .input(originSchema)
    .mutation(({ ctx, input, signal }) => listSources(ctx, input, signal)),
  preview: procedure
    .input(previewRequestSchema)
    .mutation(({ ctx, input, signal }) => previewSource(ctx, input, signal)),
  run: procedure.input(importRequestSchema).mutation(({ ctx, input }) => importSource(ctx, input)),
  cancel: procedure
    .input(z.object({ upload: z.uuid() }))
    .mutation(({ input }) => cancelImport(input.upload)),
})
