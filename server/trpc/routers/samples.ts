import { z } from 'zod'
import { sortSchema } from '@/core/browse/filter'
import { bulkRequestSchema, reviewInBulk, undoBulk } from '@/server/services/browse/bulk-review'
import {
  deleteView,
  namedViewSchema,
  savedViews,
  saveView,
  viewNameSchema,
} from '@/server/services/browse/saved-views'
import { selectionSchema } from '@/server/services/views/sample-filter'
import { countSamples, sampleFacets, samplePage } from '@/server/services/views/sample-list'
import { inDataset, procedure, router } from '../base'

const pageSchema = selectionSchema.extend({
  sort: sortSchema.optional(),
  cursor: z.int32().nonnegative().nullish(),
})

export const samples = router({
  page: procedure.input(pageSchema).query(({ ctx, input }) => samplePage(ctx, input)),
  count: procedure.input(selectionSchema).query(({ ctx, input }) => countSamples(ctx, input)),
  facets: procedure.input(selectionSchema).query(({ ctx, input }) => sampleFacets(ctx, input)),
  bulk: procedure
    .input(bulkRequestSchema)
    .mutation(({ ctx, input }) => reviewInBulk(ctx, ctx.reviewer, input)),
  undoBulk: procedure
    .input(z.object({ batch: z.uuid() }))
    .mutation(({ ctx, input }) => undoBulk(ctx, ctx.reviewer, input.batch)),
  views: procedure.input(inDataset).query(({ ctx, input }) => savedViews(ctx, input.dataset)),
  saveView: procedure.input(namedViewSchema).mutation(({ ctx, input }) => saveView(ctx, input)),
  deleteView: procedure.input(viewNameSchema).mutation(({ ctx, input }) => deleteView(ctx, input)),
})
