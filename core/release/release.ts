import { z } from 'zod'
import { changeCountsSchema } from './diff'
import { policySchema } from './policy'
import { summarySchema } from './summary'

export const RELEASE_VERSION = 1

/** A name goes into addresses and file names. */
export const releaseNameSchema = z
  .string()
  .trim()
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u,
    'A release name has 1 to 64 letters, digits, dots, dashes or underscores, and starts with a letter or digit.',
  )

/** What any set of training rows says of itself, frozen or not. */
export const contentsSchema = z.object({
  dataset: z.string(),
  policy: policySchema,
  summary: summarySchema,
  /** SHA-256 of the rows as JSON Lines. They name their images by SHA-256 in turn. */
  hash: z.string(),
})
export type Contents = z.infer<typeof contentsSchema>

export const releaseRecordSchema = contentsSchema.extend({
  version: z.literal(RELEASE_VERSION, 'A newer VeriEvol made this release. Update to read it.'),
  name: z.string(),
  createdAt: z.iso.datetime(),
  /** The release before it, and what has changed since. */
  since: z.object({ name: z.string(), counts: changeCountsSchema }).nullable(),
})
export type ReleaseRecord = z.infer<typeof releaseRecordSchema>
