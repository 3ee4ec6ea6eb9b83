import { router } from './base'
import { datasets } from './routers/datasets'
import { endpoints } from './routers/endpoints'
import { exporting } from './routers/exports'
import { imports } from './routers/imports'
import { review } from './routers/review'
import { runs } from './routers/runs'
import { samples } from './routers/samples'

export const appRouter = router({
  datasets,
  endpoints,
  exports: exporting,
  imports,
  review,
  runs,
  samples,
})

export type AppRouter = typeof appRouter
