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
import { admin, inDataset, reviewer, router, viewer } from '../base'

const submissionSchema = z.object({
  request: reviewRequestSchema,
  attemptCreatedAt: z.iso.datetime(),
  reviewer: z.string().optional(),
})

export const review = router({
  queue: viewer.input(queueRequestSchema).query(({ ctx, input }) => queuePage(ctx, input)),
  extent: viewer
    .input(queueSchema.extend({ start: z.int32() }))
    .query(({ ctx, input }) => queueExtent(ctx, input)),
  claim: reviewer.input(claimRequestSchema).mutation(({ ctx, input }) => claimSamples(ctx, input)),
  sample: viewer
    .input(inDataset.extend({ id: z.int32() }))
    .query(({ ctx, input }) => sampleDetail(ctx, input)),
  trace: viewer
    .input(z.object({ attemptId: z.int32() }))
    .query(({ ctx, input }) => attemptTrace(ctx, input.attemptId)),
  lineage: viewer
    .input(z.object({ id: z.int32() }))
    .query(({ ctx, input }) => lineageOf(ctx, input.id)),
  submit: reviewer
    .input(submissionSchema)
    .mutation(({ ctx, input }) => submitFromScreen(ctx, input)),
  edit: reviewer.input(questionEditSchema).mutation(({ ctx, input }) => editQuestion(ctx, input)),
  team: viewer.input(inDataset).query(({ ctx, input }) => teamOf(ctx, ctx.reviewer, input.dataset)),
  teamQueues: viewer.input(inDataset).query(({ ctx, input }) => teamQueueSizes(ctx, input.dataset)),
  savePolicy: admin
    .input(inDataset.extend({ policy: policySchema }))
    .mutation(({ ctx, input }) => savePolicy(ctx, input.dataset, input.policy)),
})
