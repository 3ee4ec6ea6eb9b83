import { z } from 'zod'
import { customOperatorSchema } from '@/core/evolve/custom-operator'
import {
  addCustomOperator,
  deleteCustomOperator,
  listCustomOperators,
} from '@/server/services/custom-operators'
import { yieldsByOperator } from '@/server/services/operator-yields'
import { inDataset, procedure, router } from '../base'

export const operators = router({
  yields: procedure
    .input(inDataset)
    .query(({ ctx, input }) => yieldsByOperator(ctx, input.dataset)),
  custom: procedure.query(({ ctx }) => listCustomOperators(ctx)),
  add: procedure
    .input(customOperatorSchema)
    .mutation(({ ctx, input }) => addCustomOperator(ctx, input)),
  delete: procedure
    .input(z.object({ name: z.string() }))
    .mutation(({ ctx, input }) => deleteCustomOperator(ctx, input.name)),
})
