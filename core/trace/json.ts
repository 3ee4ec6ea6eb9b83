import { z } from 'zod'

const anyJson = z.json()

/** As `z.json()`, with its recursion out of sight: zod cannot compile a schema that holds any. */
export const jsonSchema = z.custom<z.infer<typeof anyJson>>(
  (value) => anyJson.safeParse(value).success,
  'Expected a JSON value',
)
