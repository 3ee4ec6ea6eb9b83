import { z } from 'zod'
import {
  deleteEndpoint,
  listEndpoints,
  newEndpointSchema,
  saveEndpoint,
} from '@/server/services/endpoints'
import { testEndpoint } from '@/server/services/test-endpoint'
import { admin, router, viewer } from '../base'

const byId = admin.input(z.object({ id: z.string() }))

export const endpoints = router({
  list: viewer.query(({ ctx }) => listEndpoints(ctx)),
  save: admin.input(newEndpointSchema).mutation(({ ctx, input }) => saveEndpoint(ctx, input)),
  test: byId.mutation(({ ctx, input }) => testEndpoint(ctx, input.id)),
  delete: byId.mutation(({ ctx, input }) => deleteEndpoint(ctx, input.id)),
})
