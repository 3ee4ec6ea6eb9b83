import { z } from 'zod'
import { policySchema } from '@/core/release/policy'
import { policyChoices } from '@/server/services/releases/facets'
import { freezeRelease, previewRelease } from '@/server/services/releases/freeze'
import { listReleases } from '@/server/services/releases/stored'
import { comparisonFor } from '@/server/services/review/withholding'
import { admin, inDataset, router, viewer } from '../base'

const withPolicy = inDataset.extend({ policy: policySchema })

export const releases = router({
  list: viewer.input(inDataset).query(({ ctx, input }) => listReleases(ctx.db, input.dataset)),
  choices: viewer.input(inDataset).query(({ ctx, input }) => policyChoices(ctx.db, input.dataset)),
  // A mutation, because a list of blocked terms may be too long for an address.
  preview: viewer
    .input(withPolicy)
    .mutation(({ ctx, input, signal }) => previewRelease(ctx, { ...input, signal })),
  freeze: admin
    .input(withPolicy.extend({ name: z.string().optional() }))
    .mutation(({ ctx, input }) => freezeRelease(ctx, input)),
  compare: viewer
    .input(inDataset.extend({ from: z.string(), to: z.string() }))
    .query(({ ctx, input }) => comparisonFor(ctx, input)),
})
