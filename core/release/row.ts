import { z } from 'zod'
import { contractSchema } from '@/core/answers'
import { evidenceSchema } from '@/core/trace/events'
import { imageHashSchema } from '@/core/trace/region'

export const stageSchema = z.enum(['sft', 'rl'])
export type Stage = z.infer<typeof stageSchema>

export const splitSchema = z.enum(['train', 'validation'])
export type Split = z.infer<typeof splitSchema>

const optionalText = z.string().nullable()

/** A sample as a release holds it. Nothing in it has to be looked up in the dataset. */
export const releaseRowSchema = z.object({
  sampleId: z.int(),
  seedId: z.int(),
  /** The attempt that was current. */
  attemptId: z.int().nullable(),
  sourceId: z.string(),
  source: optionalText,
  licence: optionalText,
  topic: optionalText,
  route: optionalText,
  operator: optionalText,
  question: z.string(),
  choices: z.array(z.string()),
  contract: contractSchema,
  images: z.array(z.object({ hash: imageHashSchema, format: z.string(), pointer: z.boolean() })),
  label: z.string(),
  rationale: optionalText,
  /** What the rationale's solver saw. */
  evidence: z.array(evidenceSchema),
  verdict: z.string(),
  confidence: z.number().nullable(),
  passRate: z.number().nullable(),
  overridden: z.boolean(),
  simulated: z.boolean(),
  /** Who or what gave the label, as a phrase for the card. */
  labelledBy: z.string(),
  /** Everyone whose review stood. */
  reviewers: z.array(z.string()),
  /** Oldest first, undone ones too. */
  reviews: z.array(
    z.object({
      id: z.string(),
      attemptId: z.int(),
      reviewer: z.string(),
      decision: z.string(),
      answer: optionalText,
      errorType: optionalText,
      undoes: optionalText,
      createdAt: z.string(),
    }),
  ),
  /** Why a stage cannot use it. At least one stage can. */
  unfit: z.record(stageSchema, optionalText),
  split: splitSchema,
})
export type ReleaseRow = z.infer<typeof releaseRowSchema>
