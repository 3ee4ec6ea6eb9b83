import { z } from 'zod'

/** A reply's schema, for an endpoint that can hold a model to it. The reply is still parsed. */
export const grammarOf = (schema: z.ZodType) =>
  z.toJSONSchema(schema, {
    io: 'input',
    override({ jsonSchema }) {
      // llama.cpp unrolls such bounds, and silently drops a grammar that grows too large.
      delete jsonSchema.maxLength
      delete jsonSchema.maxItems
      // A weak model skips whatever it may, evidence included.
      if (jsonSchema.properties) jsonSchema.required = Object.keys(jsonSchema.properties)
    },
  })
