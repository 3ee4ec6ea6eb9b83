import { z } from 'zod'
import { SIMULATED_FINGERPRINT, type ModelReply } from '@/core/trace/model'

const optionalText = z.string().nullish()
const failure = z.union([z.string(), z.object({ message: z.string() }).transform((e) => e.message)])

const choiceSchema = z.object({
  finish_reason: optionalText,
  error: failure.nullish(),
  message: z.object({
    content: z
      .union([
        z.string(),
        z
          .array(z.object({ text: optionalText }))
          .transform((all) => all.map((p) => p.text).join('')),
      ])
      .nullish(),
    refusal: optionalText,
    // vLLM and Ollama use the first name; llama.cpp and older vLLM, the second.
    reasoning: optionalText.catch(null),
    reasoning_content: optionalText.catch(null),
  }),
})

const completionSchema = z.object({
  model: optionalText,
  system_fingerprint: optionalText,
  choices: z.tuple([choiceSchema], choiceSchema),
  usage: z.object({ prompt_tokens: z.int(), completion_tokens: z.int() }).nullish().catch(null),
})

/** OpenRouter reports late failures under status 200, and Gemini wraps them in an array. */
const failedBodySchema = z.preprocess(
  (body) => (Array.isArray(body) ? (body[0] as unknown) : body),
  z.object({ error: failure }),
)

export function readCompletion(body: unknown): ModelReply {
  const failed = failedBodySchema.safeParse(body).data
  if (failed) throw new Error(failed.error)
  const completion = completionSchema.safeParse(body).data
  if (!completion) throw new Error('it is not a chat completion')

  const { message, finish_reason: reason, error } = completion.choices[0]
  if (error || reason === 'error') throw new Error(error ?? 'generation failed part-way')
  const refused = Boolean(message.refusal) || reason === 'content_filter'
  return {
    text: message.content || message.refusal || '',
    reasoning: message.reasoning || message.reasoning_content || undefined,
    finish: refused ? 'refused' : reason === 'length' ? 'truncated' : 'stop',
    model: completion.model ?? undefined,
    promptTokens: completion.usage?.prompt_tokens,
    completionTokens: completion.usage?.completion_tokens,
    simulated: completion.system_fingerprint === SIMULATED_FINGERPRINT,
  }
}
