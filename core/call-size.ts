import type { Binding } from './run-settings'
import type { ModelRequest, Part } from './trace/model'

export interface Size {
  tokens: number
  /** In US dollars. */
  cost: number
}

/** What a chat template adds to a request, and to each message or part. */
const TEMPLATE_TOKENS = 200
const FRAME_TOKENS = 10
/** At 2048 pixels a side, Qwen-VL's 28-pixel patches come to 5,350. */
const IMAGE_TOKENS = 6000
/** This model counts 2,833 for an image and 5,667 for each of up to eight tiles. */
const MINI_IMAGE_TOKENS = 48_169
/** Stands in for a limit on the reply, where none is set. */
const LONG_REPLY = 8192

// No token is shorter than a byte.
const bytesOf = (text = '') => new TextEncoder().encode(text).length

function mostPromptTokens({ messages, schema }: ModelRequest, model: string): number {
  const image = model.includes('gpt-4o-mini') ? MINI_IMAGE_TOKENS : IMAGE_TOKENS
  const tokensOf = (part: Part) => (part.type === 'text' ? bytesOf(part.text) : image)
  return messages
    .flatMap(({ parts }) => [0, ...parts.map(tokensOf)])
    .reduce((sum, n) => sum + n + FRAME_TOKENS, TEMPLATE_TOKENS + bytesOf(JSON.stringify(schema)))
}

/** What a call reserves. It is a true bound only in the measures that `isBound` names. */
export interface Reservation extends Size {
  isBound: Record<keyof Size, boolean>
}

/** @param largest the run's largest call so far */
export function reservationFor(
  request: ModelRequest,
  { model, prices, maxTokens }: Pick<Binding, 'model' | 'prices'> & { maxTokens?: number },
  largest: Size,
): Reservation {
  const prompt = mostPromptTokens(request, model)
  const reply = maxTokens ?? Math.max(LONG_REPLY, 2 * largest.tokens)
  const isLimited = maxTokens !== undefined
  // Without prices only the endpoint knows the cost, and we go by what it has charged so far.
  const cost = prices
    ? (prompt * prices.prompt + reply * prices.completion) / 1e6
    : (largest.cost * (prompt + reply)) / Math.max(1, largest.tokens)
  return {
    tokens: prompt + reply,
    cost,
    isBound: { tokens: isLimited, cost: isLimited && prices !== null },
  }
}
