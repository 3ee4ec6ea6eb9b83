import { z } from 'zod'

/** Maps a field to no column at all. */
export const NO_COLUMN = '-'

function isEncoding(name: string): boolean {
  try {
    return Boolean(new TextDecoder(name))
  } catch {
    return false
  }
}

/** What a user may say about how to read a source. */
export const readOptionsSchema = z.object({
  /** Which one, where a folder, a zip or a Hub dataset holds several. */
  source: z.string().optional(),
  /** Field to column. */
  map: z.record(z.string(), z.string()).default({}),
  encoding: z
    .string()
    .refine(isEncoding, 'That encoding is unknown. Try windows-1252, utf-16 or gbk.')
    .optional(),
  decimal: z.enum(['point', 'comma']).optional(),
  /** For rows that state none. */
  licence: z.string().trim().max(1000).optional(),
  fetchImages: z.boolean().default(false),
  allowPrivate: z.boolean().default(false),
})
export type ReadOptions = z.output<typeof readOptionsSchema>
