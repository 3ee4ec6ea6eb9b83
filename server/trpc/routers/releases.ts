import { z } from 'zod'
import { policySchema } from '@/core/release/policy'
import { policyChoices } from '@/server/services/releases/facets'
import { freezeRelease, previewRelease } from '@/server/services/releases/freeze'
import { compareReleases, listReleases } from '@/server/services/releases/stored'
import { inDataset, procedure, router } from '../base'

const withPolicy = inDataset.extend({ policy: policySchema })

export const releases = router({
  list: procedure.input(inDataset).query(({ ctx, input }) => listReleases(ctx.db, input.dataset)),
  choices: procedure
    .input(inDataset)
    .query(({ ctx, input }) => policyChoices(ctx.db, input.dataset)),
  // A mutation, because a list of blocked terms may be too long for an address.
  preview: procedure
    .input(withPolicy)
    .mutation(({ ctx, input, signal }) => previewRelease(ctx, { ...input, signal })),
  freeze: procedure
    .input(withPolicy.extend({ name: z.string().optional() }))
    .mutation(({ ctx, input }) => freezeRelease(ctx, input)),
  compare: procedure
    .input(inDataset.extend({ from: z.string(), to: z.string() }))
    .query(({ ctx, input }) => compareReleases(ctx.db, input)),
})
