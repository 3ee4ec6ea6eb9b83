import { z } from 'zod'
import { questionEditSchema } from '@/core/review/edit'
import { policySchema } from '@/core/review/policy'
import { reviewRequestSchema } from '@/core/review/review'
import { submitFromScreen } from '@/server/services/review/blind'
import { editQuestion } from '@/server/services/review/edit-question'
import { claimRequestSchema, claimSamples } from '@/server/services/review/leases'
import { lineageOf } from '@/server/services/review/lineage'
import { savePolicy, teamOf } from '@/server/services/review/policy'
import {
  queueExtent,
  queuePage,
  queueRequestSchema,
  queueSchema,
  teamQueueSizes,
} from '@/server/services/views/review-queue'
import { attemptTrace, sampleDetail } from '@/server/services/views/sample-detail'
import { inDataset, procedure, router } from '../base'

const submissionSchema = z.object({
  request: reviewRequestSchema,
  attemptCreatedAt: z.iso.datetime(),
  reviewer: z.string().optional(),
})

export const review = router({
  queue: procedure.input(queueRequestSchema).query(({ ctx, input }) => queuePage(ctx, input)),
  extent: procedure
    .input(queueSchema.extend({ start: z.int32() }))
    .query(({ ctx, input }) => queueExtent(ctx, input)),
  claim: procedure.input(claimRequestSchema).mutation(({ ctx, input }) => claimSamples(ctx, input)),
  sample: procedure
    .input(inDataset.extend({ id: z.int32() }))
    .query(({ ctx, input }) => sampleDetail(ctx, input)),
  trace: procedure
    .input(z.object({ attemptId: z.int32() }))
    .query(({ ctx, input }) => attemptTrace(ctx, input.attemptId)),
  lineage: procedure
    .input(z.object({ id: z.int32() }))
    .query(({ ctx, input }) => lineageOf(ctx, input.id)),
  submit: procedure
    .input(submissionSchema)
    .mutation(({ ctx, input }) => submitFromScreen(ctx, input)),
  edit: procedure.input(questionEditSchema).mutation(({ ctx, input }) => editQuestion(ctx, input)),
  team: procedure
    .input(inDataset)
    .query(({ ctx, input }) => teamOf(ctx, ctx.reviewer, input.dataset)),
  teamQueues: procedure
    .input(inDataset)
    .query(({ ctx, input }) => teamQueueSizes(ctx, input.dataset)),
  savePolicy: procedure
    .input(inDataset.extend({ policy: policySchema }))
    .mutation(({ ctx, input }) => savePolicy(ctx, input.dataset, input.policy)),
})
