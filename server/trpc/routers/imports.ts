import { z } from 'zod'
import { discardUpload, startUpload, uploadSizeSchema } from '@/server/services/import/uploads'
import {
  cancelImport,
  importRequestSchema,
  importSource,
  listSources,
  originSchema,
  previewRequestSchema,
  previewSource,
} from '@/server/services/import/sources'
import { admin, router } from '../base'

export const imports = router({
  startUpload: admin.input(uploadSizeSchema).mutation(({ ctx, input }) => startUpload(ctx, input)),
  discardUpload: admin
    .input(z.object({ id: z.uuid() }))
    .mutation(({ ctx, input }) => discardUpload(ctx, input.id)),
  // Mutations, so that only a POST from this app's own pages can make the server look at a path.
  sources: admin
    .input(originSchema)
    .mutation(({ ctx, input, signal }) => listSources(ctx, input, signal)),
  preview: admin
    .input(previewRequestSchema)
    .mutation(({ ctx, input, signal }) => previewSource(ctx, input, signal)),
  run: admin.input(importRequestSchema).mutation(({ ctx, input }) => importSource(ctx, input)),
  cancel: admin
    .input(z.object({ upload: z.uuid() }))
    .mutation(({ input }) => cancelImport(input.upload)),
})
