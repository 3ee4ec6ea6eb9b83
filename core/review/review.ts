import { z } from 'zod'
import { storable } from '@/core/storable'

export const verdictSchema = z.enum(['pending', 'accepted', 'rejected', 'failed'])
/** The machine's word on a sample, or an imported source's claim. */
export type Verdict = z.infer<typeof verdictSchema>

export const stateSchema = z.enum(['in', 'held', 'out'])
/** Whether a sample may reach a trainer, once reviews and doubts are counted. */
export type State = z.infer<typeof stateSchema>

/** Why a sample that would be in is held. */
export const doubts = {
  'missing-image': 'An image is missing.',
  'supplied-conflict': 'The answer is not the one that came with the seed.',
  'fails-own-checker': 'The answer does not pass its own checker.',
  'attempts-contradict': 'Two attempts contradict each other.',
  'review-contradicted': 'A later attempt contradicts a review.',
  'reviewers-disagree': 'Reviewers disagree.',
} as const
export type Doubt = keyof typeof doubts
export const doubtSchema = z.enum(Object.keys(doubts) as Doubt[])

/** The error types of section 4.4, in the order of their keys, 1 to 5. */
export const errorTypes = {
  VG: 'Visual grounding',
  RC: 'Reasoning chain',
  SA: 'Symbolic or arithmetic',
  AF: 'Answer format',
  TS: 'Text-only shortcut',
} as const
export type ErrorType = keyof typeof errorTypes
export const errorTypeSchema = z.enum(Object.keys(errorTypes) as ErrorType[])

export const decisionSchema = z.enum(['accept', 'reject', 'relabel', 'bad-question', 'undo'])
export type Decision = z.infer<typeof decisionSchema>

const seen = {
  /** Chosen by the browser, so that a repeated request counts once. */
  id: z.uuid(),
  attemptId: z.int(),
}
/** The doubts that were on screen, which an accept or a relabel settles. */
const shownDoubts = z.array(doubtSchema)

export const reviewRequestSchema = z.discriminatedUnion('decision', [
  z.object({ ...seen, decision: z.literal('accept'), shownDoubts }),
  z.object({ ...seen, decision: z.literal('reject'), errorType: errorTypeSchema.nullable() }),
  z.object({
    ...seen,
    decision: z.literal('relabel'),
    shownDoubts,
    answer: z.string().overwrite(storable).trim().min(1).max(2000),
    /** Without one, a relabelled sample is for RL only. */
    rationale: z.string().overwrite(storable).trim().max(20_000).nullable(),
  }),
  z.object({ ...seen, decision: z.literal('bad-question') }),
  z.object({ ...seen, decision: z.literal('undo'), undoes: z.uuid() }),
])
export type ReviewRequest = z.infer<typeof reviewRequestSchema>
