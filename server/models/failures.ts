import { z } from 'zod'

const reportSchema = z.object({
  message: z.string(),
  code: z.union([z.string(), z.number()]).nullish(),
  param: z.string().nullish(),
})
const failureSchema = z.union([
  z.string().transform((message) => ({ message, code: null, param: null })),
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
  // Older vLLM.
  reportSchema.extend({ object: z.literal('error') }),
])

function failureIn(body: string) {
  try {
    return failedBodySchema.safeParse(JSON.parse(body)).data
  } catch {
    return undefined
  }
}

/** The status that says what to do: 401 and 402 are hopeless, 429 and 5xx worth another try. */
function statusOf(sent: number, headers: Headers, failure: z.infer<typeof failureSchema>): number {
  const { code, message } = failure
  if (code === 'insufficient_quota') return 402
  // Gemini reports a bad key as a bad request.
  if (sent === 400 && /api.key/i.test(message) && /valid|expired/i.test(message)) return 401
  const isStatus = typeof code === 'number' && code >= 400 && code <= 599
  const status = sent >= 400 ? sent : isStatus ? Math.trunc(code) : 502
  // OpenRouter's limit on spending in flight, which passes.
  return status === 402 && headers.has('retry-after') ? 429 : status
}

/** Rewrites each provider's way of failing, also under status 200, into OpenAI's. */
export function withPlainFailure(
  body: string,
  { status, headers }: { status: number; headers: Headers },
): Response {
  const error = failureIn(body)
  if (!error) return new Response(body || null, { status, headers })
  headers.set('content-type', 'application/json')
  return new Response(JSON.stringify({ error }), {
    status: statusOf(status, headers, error),
    headers,
  })
}
