import { z } from 'zod'
import { discardUpload, startUpload, uploadSizeSchema } from '@/server/services/uploads'
import {
  importRequestSchema,
  importSource,
  listSources,
  originSchema,
} from '@/server/services/views/import-sources'
import { procedure, router } from '../base'

export const imports = router({
  startUpload: procedure
    .input(uploadSizeSchema)
    .mutation(({ ctx, input }) => startUpload(ctx, input)),
  discardUpload: procedure
    .input(z.object({ id: z.uuid() }))
    .mutation(({ ctx, input }) => discardUpload(ctx, input.id)),
  // A mutation, so that only a POST from this app's own pages can make the server look at a path.
  sources: procedure.input(originSchema).mutation(({ ctx, input }) => listSources(ctx, input)),
  run: procedure.input(importRequestSchema).mutation(({ ctx, input }) => importSource(ctx, input)),
})
