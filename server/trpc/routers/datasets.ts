import { datasetNames, datasetOverview, listDatasets } from '@/server/services/views/overview'
import { seedPage } from '@/server/services/views/sample-list'
import { afterId, inDataset, procedure, router } from '../base'

export const datasets = router({
  names: procedure.query(({ ctx }) => datasetNames(ctx)),
  list: procedure.query(({ ctx }) => listDatasets(ctx)),
  overview: procedure
    .input(inDataset)
    .query(({ ctx, input }) => datasetOverview(ctx, input.dataset)),
  seeds: procedure.input(inDataset.extend(afterId)).query(({ ctx, input }) => seedPage(ctx, input)),
})
