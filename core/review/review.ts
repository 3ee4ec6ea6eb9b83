import { z } from 'zod'
import { storable } from '@/core/storable'
import { regionSchema } from '@/core/trace/region'

export const verdictSchema = z.enum(['pending', 'accepted', 'rejected', 'failed'])
/** The machine's word on a sample, or an imported source's claim. */
export type Verdict = z.infer<typeof verdictSchema>

/** Whether the machine came to a word on it. A failed or pending attempt says nothing. */
export const isDecided = (verdict: string): boolean =>
  verdict === 'accepted' || verdict === 'rejected'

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
  'guessed-verdict': "The source guessed its verifier's verdict from prose.",
  'image-not-shown': 'The source did not show its models every image.',
  'automatic-evidence': "The only evidence is the source's own automatic tool output.",
  'ocr-disagrees': 'OCR reads another number than the models did.',
  'benchmark-at-source': 'It matched a benchmark in the data folder that it was exported from.',
  'benchmark-hit':
    'It matches a benchmark, and stays out unless the pair is found different in Audit.',
} as const
export type Doubt = keyof typeof doubts
export const doubtSchema = z.enum(Object.keys(doubts) as Doubt[])

/** In `Sample.flags` where the source rejected solvers who wrote one answer in several ways. */
export const SPELLING_ONLY = 'spelling-only'

/** What a second look at a trace can find. All but the first are doubts. */
export const secondLookSchema = z.enum([
  SPELLING_ONLY,
  'guessed-verdict',
  'image-not-shown',
  'automatic-evidence',
  'ocr-disagrees',
  'benchmark-at-source',
])
export type SecondLook = z.infer<typeof secondLookSchema>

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

const verdicts = ['accept', 'reject', 'relabel', 'bad-question'] as const

/** A flag, an answer given blind and an undo are in a sample's history too, and are no verdicts. */
export const decisionSchema = z.enum([...verdicts, 'flag', 'blind-answer', 'undo'])
export type Decision = z.infer<typeof decisionSchema>

const VERDICTS: readonly string[] = verdicts
export const isVerdict = ({ decision }: { decision: string }): boolean =>
  VERDICTS.includes(decision)

/** In `Sample.flags` while a reviewer's flag has not been cleared. */
export const FLAGGED = 'flagged'
/** In `Sample.flags` while a sample that is to be reviewed twice has one verdict. */
export const SECOND_REVIEW = 'second-review'

/** Samples whose reviewers disagree, that await a second review, or that carry a flag. */
export const teamQueueSchema = z.enum(['disputes', 'second', 'flagged'])
export type TeamQueue = z.infer<typeof teamQueueSchema>

/** The name of whoever has given none. */
export const LOCAL_REVIEWER = 'local'
export const reviewerSchema = z.string().overwrite(storable).normalize().trim().min(1).max(60)

export const MAX_REGIONS = 20
export const drawnRegionsSchema = z.array(regionSchema).max(MAX_REGIONS)

const seen = {
  /** Chosen by the browser, so that a repeated request counts once. */
  id: z.uuid(),
  attemptId: z.int32(),
}
const drawn = { ...seen, regions: drawnRegionsSchema.optional() }
/** A ruling counts as one only on a sample whose reviewers disagree. */
const verdict = { ...drawn, ruling: z.boolean().optional() }
/** The doubts that were on screen, which an accept or a relabel settles. */
const shownDoubts = z.array(doubtSchema)
const text = z.string().overwrite(storable).trim()
const answer = text.min(1).max(2000)

export const reviewRequestSchema = z.discriminatedUnion('decision', [
  z.object({ ...verdict, decision: z.literal('accept'), shownDoubts }),
  z.object({ ...verdict, decision: z.literal('reject'), errorType: errorTypeSchema.nullable() }),
  z.object({
    ...verdict,
    decision: z.literal('relabel'),
    shownDoubts,
    answer,
    /** Without one, a relabelled sample is for RL only. */
    rationale: text.max(20_000).nullable(),
  }),
  z.object({ ...verdict, decision: z.literal('bad-question') }),
  z.object({ ...drawn, decision: z.literal('flag'), note: text.max(2000) }),
  /** Null is "I cannot tell". */
  z.object({ ...seen, decision: z.literal('blind-answer'), answer: answer.nullable() }),
  z.object({ ...seen, decision: z.literal('undo'), undoes: z.uuid() }),
])
export type ReviewRequest = z.infer<typeof reviewRequestSchema>
