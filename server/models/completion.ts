import { z } from 'zod'
import type { Prices } from '@/core/run-settings'
import { SIMULATED_FINGERPRINT, type ModelReply } from '@/core/trace/model'

const optionalText = z.string().nullish()

const choiceSchema = z.object({
  finish_reason: optionalText,
  // Gemini sends none when it filters a reply.
  message: z
    .object({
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
    })
    .optional(),
})

const completionSchema = z.object({
  model: optionalText,
  system_fingerprint: optionalText,
  choices: z.tuple([choiceSchema], choiceSchema),
  usage: z
    .object({
      prompt_tokens: z.int(),
      completion_tokens: z.int().default(0),
      total_tokens: z.int().nullish(),
      /** OpenRouter's own charge. */
      cost: z.number().nullish().catch(null),
      /** With the user's own provider key, that is only a fee, and the provider charges the rest. */
      is_byok: z.boolean().catch(false),
      cost_details: z.object({ upstream_inference_cost: z.number() }).nullish().catch(null),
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
  const upstream = (usage.is_byok && usage.cost_details?.upstream_inference_cost) || 0
  const charged = typeof usage.cost === 'number' ? usage.cost + upstream : null
  return { promptTokens, completionTokens, cost: charged ?? priced ?? undefined }
}

export function readCompletion(body: unknown, prices: Prices | null): ModelReply {
  const completion = completionSchema.safeParse(body).data
  if (!completion) throw new Error('it is not a chat completion')

  const [choice] = completion.choices
  const reason = choice.finish_reason ?? ''
  // Gemini adds why, as in `content_filter: RECITATION`.
  const refused = Boolean(choice.message?.refusal) || reason.startsWith('content_filter')
  // vLLM can cut off a model that repeats itself.
  const truncated = reason === 'length' || reason === 'repetition'
  if (!choice.message && !refused && !truncated) throw new Error('it holds no message')
  const { message = {} } = choice
  return {
    text: message.content || message.refusal || '',
    reasoning: message.reasoning || message.reasoning_content || undefined,
    finish: refused ? 'refused' : truncated ? 'truncated' : 'stop',
    model: completion.model ?? undefined,
    ...usageOf(completion, prices),
    simulated: completion.system_fingerprint === SIMULATED_FINGERPRINT,
  }
}
