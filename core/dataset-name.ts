import { z } from 'zod'

/** A name goes into addresses, file names and trainers' settings. */
export const datasetNameSchema = z
  .string()
  .trim()
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u,
    'A dataset name has 1 to 64 letters, digits, dots, dashes or underscores, and starts with a letter or digit.',
  )
