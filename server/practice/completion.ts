import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import { SIMULATED_FINGERPRINT } from '@/core/trace/model'
import { respond } from './model/respond'

export const PRACTICE_MODEL = 'practice'

const partSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.literal('image_url'), image_url: z.object({ url: z.string() }) }),
])

const messageSchema = z
  .object({
    role: z.enum(['system', 'developer', 'user', 'assistant']),
    content: z.preprocess(
      (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content),
      z.array(partSchema).max(256),
    ),
  })
  .transform(({ role, content }) => ({
    role,
    text: content.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n'),
    urls: content.flatMap((part) => (part.type === 'image_url' ? [part.image_url.url] : [])),
  }))

export const completionRequestSchema = z.object({
  model: z.string(),
  messages: z.array(messageSchema).min(1).max(256),
  temperature: z.number().min(0).max(2).nullish(),
  seed: z.int().nullish(),
  stream: z.literal(false, 'the practice model does not stream').nullish(),
})

/** An address is never fetched: it gives no bytes, and so no known figure. */
const bytesOf = (url: string) =>
  Buffer.from(
    /^data:[^,]{0,100};base64,/.test(url) ? url.slice(url.indexOf(',') + 1) : '',
    'base64',
  )

const tokensIn = (text: string) => Math.ceil(text.length / 4)
/** About what hosted models count for a figure of this size. */
const IMAGE_TOKENS = 500

export async function complete({
  messages,
  temperature,
  seed,
}: z.infer<typeof completionRequestSchema>): Promise<object> {
  const opening = messages.find(({ role }) => role === 'user')
  const content = await respond({
    system: messages.find(({ role }) => role === 'system' || role === 'developer')?.text ?? '',
    text: opening?.text ?? '',
    images: opening?.urls.map(bytesOf) ?? [],
    turn: messages.filter(({ role }) => role === 'assistant').length,
    temperature: temperature ?? 1,
    seed: seed ?? undefined,
  })
  const sent = messages.reduce(
    (total, { text, urls }) => total + tokensIn(text) + urls.length * IMAGE_TOKENS,
    0,
  )
  return {
    id: `chatcmpl-${randomUUID()}`,
    object: 'chat.completion',
    created: Math.floor(Date.now() / 1000),
    model: PRACTICE_MODEL,
    system_fingerprint: SIMULATED_FINGERPRINT,
    choices: [
      {
        index: 0,
        message: { role: 'assistant', content, refusal: null },
        logprobs: null,
        finish_reason: 'stop',
      },
    ],
    usage: {
      prompt_tokens: sent,
      completion_tokens: tokensIn(content),
      total_tokens: sent + tokensIn(content),
    },
  }
}
