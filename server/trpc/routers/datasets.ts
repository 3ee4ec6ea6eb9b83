import { datasetNames, datasetOverview, listDatasets } from '@/server/services/views/overview'
import { seedPage } from '@/server/services/views/sample-list'
import { afterId, inDataset, router, viewer } from '../base'

export const datasets = router({
  names: viewer.query(({ ctx }) => datasetNames(ctx)),
  list: viewer.query(({ ctx }) => listDatasets(ctx)),
  overview: viewer.input(inDataset).query(({ ctx, input }) => datasetOverview(ctx, input.dataset)),
  seeds: viewer.input(inDataset.extend(afterId)).query(({ ctx, input }) => seedPage(ctx, input)),
})
