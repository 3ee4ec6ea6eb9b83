import { z } from 'zod'
import { customOperatorSchema } from '@/core/evolve/custom-operator'
import {
  addCustomOperator,
  deleteCustomOperator,
  listCustomOperators,
} from '@/server/services/custom-operators'
import { yieldsByOperator } from '@/server/services/runs/operator-yields'
import { admin, inDataset, router, viewer } from '../base'

export const operators = router({
  yields: viewer.input(inDataset).query(({ ctx, input }) => yieldsByOperator(ctx, input.dataset)),
  custom: viewer.query(({ ctx }) => listCustomOperators(ctx)),
  add: admin
    .input(customOperatorSchema)
    .mutation(({ ctx, input }) => addCustomOperator(ctx, input)),
  delete: admin
    .input(z.object({ name: z.string() }))
    .mutation(({ ctx, input }) => deleteCustomOperator(ctx, input.name)),
})
