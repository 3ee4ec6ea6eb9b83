import { z } from 'zod'
import { stateSchema, verdictSchema } from '@/core/review/review'
import { checkNameSchema, questionChecks } from '@/core/trace/checks'
import type { Prisma } from '@/server/db/generated/client'
import type { Db } from '@/server/db/types'
import { findDataset } from '../datasets'

/** The steps of the funnel that are no single column. */
export const stages = {
  verification: {
    OR: [
      { NOT: { failedChecks: { hasSome: [...questionChecks] } } },
      // The text-only probe can fail a question again once its answer is verified.
      { currentAttempt: { answer: { not: null } } },
    ],
  },
  sft: { state: 'in', rationale: { not: null } },
  rl: { state: 'in', NOT: { contract: { path: ['kind'], equals: 'rationale' } } },
} satisfies Record<string, Prisma.SampleWhereInput>

export const sampleFilterSchema = z
  .object({
    verdict: verdictSchema,
    state: stateSchema,
    check: checkNameSchema,
    operator: z.string(),
    run: z.int32(),
    reviewed: z.enum(['yes', 'no']),
    stage: z.enum(['verification', 'sft', 'rl']),
  })
  .partial()

/** Some of a dataset's samples: a list, a count or a review queue. */
export const selectionSchema = z.object({ dataset: z.string(), filter: sampleFilterSchema })
export type Selection = z.infer<typeof selectionSchema>

export async function samplesWhere(db: Db, { dataset, filter }: Selection) {
  const { verdict, state, operator, check, run, reviewed, stage } = filter
  return {
    datasetId: (await findDataset(db, dataset)).id,
    verdict,
    state,
    operator,
    failedChecks: check && { has: check },
    attempts: run === undefined ? undefined : { some: { runId: run } },
    decision: reviewed && (reviewed === 'yes' ? { not: null } : null),
    AND: stage && stages[stage],
  } satisfies Prisma.SampleWhereInput
}
