import envPaths from 'env-paths'
import path from 'node:path'
import { z } from 'zod'
import { InputError } from '@/core/errors'
import { baseUrlSchema } from '@/core/run-settings'

export interface Environment {
  /** The data folder. */
  home: string
  databaseUrl?: string
  baseUrl?: string
  apiKey?: string
  model?: string
  /** The Hugging Face Hub, or a mirror of it. */
  hubEndpoint?: string
  hubToken?: string
}

const optional = <T extends z.ZodType>(schema: T) =>
  z.preprocess((value: string | undefined) => value?.trim() || undefined, schema.optional())

const variablesSchema = z.object({
  VERIEVOL_HOME: optional(z.string()),
  DATABASE_URL: optional(z.string().regex(/^postgres(ql)?:\/\//, 'must start with postgresql://')),
  OPENAI_BASE_URL: optional(baseUrlSchema),
  OPENAI_API_KEY: optional(z.string()),
  VERIEVOL_MODEL: optional(z.string()),
  // Checked when it is used: it is set for other programs too, and must not stop every command.
  HF_ENDPOINT: optional(z.string()),
  HF_TOKEN: optional(z.string()),
})

/** The only place that reads environment variables. */
export function readEnvironment(variables: object = process.env): Environment {
  const { data, error } = variablesSchema.safeParse(variables)
  if (error) {
    throw new InputError(
      error.issues.map((issue) => `${issue.path.join('.')} ${issue.message}.`).join(' '),
    )
  }
  return {
    home: path.resolve(data.VERIEVOL_HOME ?? envPaths('verievol', { suffix: '' }).data),
    databaseUrl: data.DATABASE_URL,
    baseUrl: data.OPENAI_BASE_URL,
    apiKey: data.OPENAI_API_KEY,
    model: data.VERIEVOL_MODEL,
    hubEndpoint: data.HF_ENDPOINT,
    hubToken: data.HF_TOKEN,
  }
}
