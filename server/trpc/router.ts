import { router } from './base'
import { audits } from './routers/audits'
import { datasets } from './routers/datasets'
import { endpoints } from './routers/endpoints'
import { exporting } from './routers/exports'
import { imports } from './routers/imports'
import { people, tokens } from './routers/people'
import { releases } from './routers/releases'
import { review } from './routers/review'
import { runs } from './routers/runs'
import { samples } from './routers/samples'

export const appRouter = router({
  audits,
  datasets,
  endpoints,
  exports: exporting,
  imports,
  people,
  releases,
  review,
  runs,
  samples,
  tokens,
})

export type AppRouter = typeof appRouter
