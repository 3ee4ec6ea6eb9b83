import type { z } from 'zod'
import { InputError } from '@/core/errors'

/** For options that only a schema can judge. A misfit is a wrong call. */
export function parseOptions<Schema extends z.ZodType>(
  schema: Schema,
  options: unknown,
): z.output<Schema> {
  const { data, error } = schema.safeParse(options)
  if (!error) return data
  throw new InputError(
    error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('\n'),
  )
}
