import { z } from 'zod'
import { goalSchema } from '@/core/audit/audit'
import { MAX_DRAW } from '@/core/audit/bound'
import { gateSchema } from '@/core/audit/gate'
import { storable } from '@/core/storable'
import { agreementIn } from '@/server/services/audit/agreement'
import { checkContamination, contaminationOf } from '@/server/services/audit/contamination'
import { markBenchmark, resolveHit } from '@/server/services/audit/contamination'
import { drawFromRejects, drawFromRelease } from '@/server/services/audit/draw'
import { listAudits, planRelease } from '@/server/services/audit/draw'
import { answerItem, endAudit, ruleOnItem } from '@/server/services/audit/judge'
import { secondLookCounts } from '@/server/services/audit/second-look'
import { likelyErrors } from '@/server/services/audit/suspects'
import { tryGate } from '@/server/services/audit/what-if'
import { auditProgressFor } from '@/server/services/review/withholding'
import { admin, inDataset, reviewer, router, viewer } from '../base'

const planned = inDataset.extend({ release: z.string(), goal: goalSchema })
const inAudit = z.object({ auditId: z.int32() })
const onItem = inAudit.extend({ position: z.int32() })
const answer = z.string().overwrite(storable).trim().min(1).max(2000).nullable()

export const audits = router({
  list: viewer.input(inDataset).query(({ ctx, input }) => listAudits(ctx.db, input.dataset)),
  plan: viewer
    .input(planned)
    .query(async ({ ctx, input }) => (await planRelease(ctx.db, input)).plan),
  draw: admin.input(planned).mutation(({ ctx, input }) => drawFromRelease(ctx, input)),
  drawRejects: admin
    .input(inDataset.extend({ size: z.int().min(1).max(MAX_DRAW) }))
    .mutation(({ ctx, input }) => drawFromRejects(ctx, input)),
  progress: viewer
    .input(inAudit.extend({ ...inDataset.shape, task: z.enum(['answer', 'rule']) }))
    .query(({ ctx, input }) => auditProgressFor(ctx, input)),
  answer: reviewer
    .input(onItem.extend({ answer }))
    .mutation(({ ctx, input }) => answerItem(ctx, input)),
  rule: reviewer
    .input(onItem.extend({ isRight: z.boolean() }))
    .mutation(({ ctx, input }) => ruleOnItem(ctx, input)),
  end: admin
    .input(inAudit.extend({ how: z.enum(['closed', 'abandoned']) }))
    .mutation(({ ctx, input }) => endAudit(ctx, input)),
  whatIf: viewer
    .input(inDataset.extend({ gate: gateSchema }))
    .query(({ ctx, input }) => tryGate(ctx.db, input)),
  agreement: viewer.input(inDataset).query(({ ctx, input }) => agreementIn(ctx.db, input.dataset)),
  likelyErrors: viewer
    .input(inDataset)
    .query(({ ctx, input }) => likelyErrors(ctx.db, input.dataset)),
  contamination: viewer
    .input(inDataset.extend({ resolved: z.boolean() }))
    .query(({ ctx, input }) => contaminationOf(ctx.db, input)),
  markBenchmark: admin
    .input(inDataset.extend({ isBenchmark: z.boolean() }))
    .mutation(({ ctx, input }) => markBenchmark(ctx.db, input.dataset, input.isBenchmark)),
  checkContamination: admin
    .input(inDataset)
    .mutation(({ ctx, input }) => checkContamination(ctx, input.dataset)),
  resolveHit: reviewer
    .input(z.object({ id: z.int32(), isSame: z.boolean() }))
    .mutation(({ ctx, input }) => resolveHit(ctx, input)),
  secondLook: viewer
    .input(inDataset)
    .query(({ ctx, input }) => secondLookCounts(ctx.db, input.dataset)),
})
