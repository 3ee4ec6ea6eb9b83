import { z } from 'zod'
import type { Prices } from '@/core/run-settings'
import { SIMULATED_FINGERPRINT, type ModelReply } from '@/core/trace/model'

const optionalText = z.string().nullish()

const choiceSchema = z.object({
  finish_reason: optionalText,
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
  usage: z
    .object({
      prompt_tokens: z.int(),
      completion_tokens: z.int(),
      total_tokens: z.int().nullish(),
      /** OpenRouter's own charge. */
      cost: z.number().nullish().catch(null),
    })
    .nullish()
    .catch(null),
})

function usageOf({ usage }: z.infer<typeof completionSchema>, prices: Prices | null) {
  if (!usage) return {}
  const promptTokens = usage.prompt_tokens
  // Gemini counts thinking only in the total, and charges for it as completion.
  const completionTokens = Math.max(
    usage.completion_tokens,
    (usage.total_tokens ?? 0) - promptTokens,
  )
  const priced =
    prices && (promptTokens * prices.prompt + completionTokens * prices.completion) / 1e6
  return { promptTokens, completionTokens, cost: usage.cost ?? priced ?? undefined }
}

export function readCompletion(body: unknown, prices: Prices | null): ModelReply {
  const completion = completionSchema.safeParse(body).data
  if (!completion) throw new Error('it is not a chat completion')

  const { message, finish_reason: reason } = completion.choices[0]
  if (reason === 'error') throw new Error('generation failed part-way')
  const refused = Boolean(message.refusal) || reason === 'content_filter'
  return {
    text: message.content || message.refusal || '',
    reasoning: message.reasoning || message.reasoning_content || undefined,
    finish: refused ? 'refused' : reason === 'length' ? 'truncated' : 'stop',
    model: completion.model ?? undefined,
    ...usageOf(completion, prices),
    simulated: completion.system_fingerprint === SIMULATED_FINGERPRINT,
  }
}
