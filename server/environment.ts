import envPaths from 'env-paths'
import path from 'node:path'
import { z } from 'zod'
import { InputError } from '@/core/errors'
import { baseUrlSchema } from '@/core/run-settings'

export interface Bucket {
  /** With the bucket's name and any prefix, and no slash at its end. */
  url: string
  accessKeyId: string
  secretAccessKey: string
  sessionToken?: string
  region?: string
}

export interface Environment {
  /** The data folder. */
  home: string
  databaseUrl?: string
  /** Holds the images, in place of the data folder. */
  bucket?: Bucket
  /** Seals saved API keys in the database, for processes that share no data folder. */
  secret?: string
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
  VERIEVOL_BUCKET_URL: optional(
    z
      .string()
      .regex(
        /^https?:\/\/[^\s@?#]+$/,
        "must be the bucket's web address, such as https://s3.example.com/bucket, with no password or query",
      )
      .refine(URL.canParse, 'is not a valid address'),
  ),
  AWS_ACCESS_KEY_ID: optional(z.string()),
  AWS_SECRET_ACCESS_KEY: optional(z.string()),
  AWS_SESSION_TOKEN: optional(z.string()),
  AWS_REGION: optional(z.string()),
  VERIEVOL_SECRET: optional(
    z.string().min(32, 'must have at least 32 characters: use `openssl rand -hex 32`'),
  ),
  OPENAI_BASE_URL: optional(baseUrlSchema),
  OPENAI_API_KEY: optional(z.string()),
  VERIEVOL_MODEL: optional(z.string()),
  // Checked when it is used: it is set for other programs too, and must not stop every command.
  HF_ENDPOINT: optional(z.string()),
  HF_TOKEN: optional(z.string()),
})

function bucketIn(data: z.infer<typeof variablesSchema>): Bucket | undefined {
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = data
  if (!data.VERIEVOL_BUCKET_URL) return undefined
  if (!accessKeyId || !secretAccessKey) {
    throw new InputError('VERIEVOL_BUCKET_URL needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.')
  }
  if (data.DATABASE_URL && !data.VERIEVOL_SECRET) {
    throw new InputError(
      'With DATABASE_URL and a bucket, set VERIEVOL_SECRET too, so that every machine can use the saved API keys. Make it once, with `openssl rand -hex 32`.',
    )
  }
  return {
    url: data.VERIEVOL_BUCKET_URL.replace(/\/+$/, ''),
    accessKeyId,
    secretAccessKey,
    sessionToken: data.AWS_SESSION_TOKEN,
    region: data.AWS_REGION,
  }
}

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
    bucket: bucketIn(data),
    // The embedded database is one machine's, and its keys stay in the data folder.
    secret: data.DATABASE_URL && data.VERIEVOL_SECRET,
    baseUrl: data.OPENAI_BASE_URL,
    apiKey: data.OPENAI_API_KEY,
    model: data.VERIEVOL_MODEL,
    hubEndpoint: data.HF_ENDPOINT,
    hubToken: data.HF_TOKEN,
  }
}
