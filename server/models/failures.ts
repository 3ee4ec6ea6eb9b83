import { z } from 'zod'

const optionalText = z.string().nullish().catch(null)

const reportSchema = z.object({
  message: z.string(),
  code: z.union([z.string(), z.number()]).nullish(),
  param: optionalText,
  /** OpenRouter's message is only "Provider returned error". The cause is here. */
  metadata: z.object({ raw: optionalText }).nullish().catch(null),
  /** Gemini says here, and in no header, how long to wait and which quota is spent. */
  details: z
    .array(
      z.object({
        retryDelay: optionalText,
        violations: z.array(z.object({ quotaId: optionalText })).nullish(),
      }),
    )
    .nullish()
    .catch(null),
})
type Failure = z.infer<typeof reportSchema>

const failureSchema = z.union([
  z.string().transform((message): Failure => ({ message })),
  reportSchema,
])

const failedBodySchema = z.union([
  z.object({ error: failureSchema }).transform(({ error }) => error),
  // Gemini.
  z.tuple([z.object({ error: failureSchema })], z.unknown()).transform(([{ error }]) => error),
  // OpenRouter, when generation fails part-way.
  z
    .object({ choices: z.tuple([z.object({ error: failureSchema })]) })
    .transform(({ choices }) => choices[0].error),
  // vLLM and SGLang send what they had so far, which would pass for a whole reply.
  z
    .object({ choices: z.tuple([z.object({ finish_reason: z.enum(['abort', 'error']) })]) })
    .transform((): Failure => ({ message: 'generation failed part-way' })),
  // SGLang and older vLLM.
  reportSchema.extend({ object: z.literal('error') }),
])

function failureIn(body: string): Failure | undefined {
  try {
    return failedBodySchema.safeParse(JSON.parse(body)).data
  } catch {
    return undefined
  }
}

/** Failures that every further call would meet too, under a status that does not say so. */
const DISGUISED: [status: number, says: RegExp][] = [
  // Gemini.
  [401, /^(?=.*api.key).*(?:valid|expired)/is],
  // OpenAI, and OpenRouter's limits on a key.
  [402, /^insufficient_quota|(?:key|budget) limit exceeded/i],
  // OpenAI, OpenRouter, and LM Studio at a wrong path.
  [404, /^model_not_found|is not a valid model ID|Unexpected endpoint or method/],
  // llama.cpp without a projector.
  [415, /image input is not supported/],
]

/** The status that says what to do: those of `DISGUISED` are hopeless, 429 and 5xx worth another try. */
function statusOf(sent: number, headers: Headers, { code, message, details }: Failure): number {
  const quotas = details?.flatMap(({ violations }) => violations ?? []) ?? []
  if (quotas.some(({ quotaId }) => quotaId?.includes('PerDay'))) return 402
  const isStatus = typeof code === 'number' && code >= 400 && code <= 599
  const status = sent >= 400 ? sent : isStatus ? Math.trunc(code) : 502
  // OpenRouter's limit on spending in flight, which passes.
  if (status === 402 && headers.has('retry-after')) return 429
  const said = `${code} ${message.slice(0, 600)}`
  const [meant] = DISGUISED.find(([, says]) => says.test(said)) ?? [status]
  // A rate limit's advice may well speak of a valid API key.
  return meant === 401 && status !== 400 ? status : meant
}

/** Rewrites each provider's way of failing, also under status 200, into OpenAI's. */
export function withPlainFailure(
  body: string,
  { status, headers }: { status: number; headers: Headers },
): Response {
  const failure = failureIn(body)
  if (!failure) return new Response(body || null, { status, headers })
  const { code, param, metadata, details } = failure
  const message = [failure.message, metadata?.raw].filter(Boolean).join(': ')
  const seconds = parseFloat(details?.find(({ retryDelay }) => retryDelay)?.retryDelay ?? '')
  const meant = statusOf(status, headers, failure)
  if (seconds >= 0) headers.set('retry-after', `${seconds}`)
  headers.set('content-type', 'application/json')
  return new Response(JSON.stringify({ error: { message, code, param } }), {
    status: meant,
    headers,
  })
}
