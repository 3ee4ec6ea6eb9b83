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
import { selectionSchema } from '@/server/services/browse/selection'
import { countSamples, sampleFacets, samplePage } from '@/server/services/views/sample-list'
import { inDataset, reviewer, router, viewer } from '../base'

const pageSchema = selectionSchema.extend({
  sort: sortSchema.optional(),
  cursor: z.int32().nonnegative().nullish(),
})

export const samples = router({
  page: viewer.input(pageSchema).query(({ ctx, input }) => samplePage(ctx, input)),
  count: viewer.input(selectionSchema).query(({ ctx, input }) => countSamples(ctx, input)),
  facets: viewer.input(selectionSchema).query(({ ctx, input }) => sampleFacets(ctx, input)),
  bulk: reviewer
    .input(bulkRequestSchema)
    .mutation(({ ctx, input }) => reviewInBulk(ctx, ctx.reviewer, input)),
  undoBulk: reviewer
    .input(z.object({ batch: z.uuid() }))
    .mutation(({ ctx, input }) => undoBulk(ctx, ctx.reviewer, input.batch)),
  views: viewer.input(inDataset).query(({ ctx, input }) => savedViews(ctx, input.dataset)),
  saveView: reviewer.input(namedViewSchema).mutation(({ ctx, input }) => saveView(ctx, input)),
  deleteView: reviewer.input(viewNameSchema).mutation(({ ctx, input }) => deleteView(ctx, input)),
})
