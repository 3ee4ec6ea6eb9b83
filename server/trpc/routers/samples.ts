import { selectionSchema } from '@/server/services/views/sample-filter'
import { countSamples, sampleFacets, samplePage } from '@/server/services/views/sample-list'
import { afterId, inDataset, procedure, router } from '../base'

export const samples = router({
  page: procedure
    .input(selectionSchema.extend(afterId))
    .query(({ ctx, input }) => samplePage(ctx, input)),
  count: procedure.input(selectionSchema).query(({ ctx, input }) => countSamples(ctx, input)),
  facets: procedure.input(inDataset).query(({ ctx, input }) => sampleFacets(ctx, input.dataset)),
})
