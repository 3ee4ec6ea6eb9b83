import type { z } from 'zod'
import { InputError, messageOf } from '@/core/errors'

/** Files saved on Windows start with a byte-order mark. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''))
  } catch (error) {
    throw new InputError(`This is not JSON: ${messageOf(error)}`)
  }
}

export function parseRequest<T>(schema: z.ZodType<T>, input: unknown): T {
  const { data, error } = schema.safeParse(input)
  if (!error) return data
  const faults = error.issues.map(({ path, message }) =>
    [path.join('.'), message].filter(Boolean).join(': '),
  )
  throw new InputError(faults.slice(0, 3).join('; '))
}
