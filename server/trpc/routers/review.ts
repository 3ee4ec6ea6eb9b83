import { z } from 'zod'
import { reviewRequestSchema } from '@/core/review/review'
import { submitReview } from '@/server/services/reviews'
import { queuePage, queueRequestSchema } from '@/server/services/views/review-queue'
import {
  assertAttemptIsOurs,
  attemptTrace,
  sampleDetail,
} from '@/server/services/views/sample-detail'
import { inDataset, procedure, router } from '../base'

export const review = router({
  queue: procedure.input(queueRequestSchema).query(({ ctx, input }) => queuePage(ctx, input)),
  sample: procedure
    .input(inDataset.extend({ id: z.int32() }))
    .query(({ ctx, input }) => sampleDetail(ctx, input)),
  trace: procedure
    .input(z.object({ attemptId: z.int32() }))
    .query(({ ctx, input }) => attemptTrace(ctx, input.attemptId)),
  submit: procedure
    .input(z.object({ request: reviewRequestSchema, attemptCreatedAt: z.iso.datetime() }))
    .mutation(async ({ ctx, input: { request, attemptCreatedAt } }) => {
      await assertAttemptIsOurs(ctx, request.attemptId, attemptCreatedAt)
      return submitReview(ctx, request, ctx.reviewer)
    }),
})
