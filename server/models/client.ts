import OpenAI, { BadRequestError } from 'openai'
import { Agent, fetch } from 'undici'
import { presets } from '@/core/presets'
import type { Binding, RunSettings } from '@/core/run-settings'
import { storable } from '@/core/storable'
import type { ModelReply, ModelRequest } from '@/core/trace/model'
import type { ImageStore } from '@/server/images/store'
import { readCompletion } from './completion'
import { withPlainFailure } from './failures'
import { toFault } from './faults'
import { createThrottle } from './throttle'
import { messageEncoder } from './wire-messages'

export interface Connection {
  baseUrl: string
  apiKey?: string
}

export interface CallOptions extends Pick<Binding, 'model' | 'preset' | 'prices'> {
  maxTokens?: number
  signal?: AbortSignal
}

export type ModelClient = (request: ModelRequest, options: CallOptions) => Promise<ModelReply>

const TIMEOUT_MS = 20 * 60_000
// Node's own fetch gives up after five silent minutes, which a reasoning model can take.
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: TIMEOUT_MS })
/** Shorter keys are placeholders such as EMPTY, and may be ordinary words in a reply. */
const SECRET_LENGTH = 8

const isAbout = (error: unknown, parameter: string) =>
  error instanceof BadRequestError &&
  (error.param === parameter ||
    error.message.split(/['"`]/).includes(parameter) ||
    (parameter === 'response_format' && /schema|grammar/i.test(error.message)))

/** OpenAI's reasoning models say this, also behind Azure or a proxy. */
const wantsNewerLimit = (error: unknown) =>
  error instanceof BadRequestError && error.message.includes("Use 'max_completion_tokens'")

export function createModelClient(
  { baseUrl, apiKey }: Connection,
  images: ImageStore,
  { retries, concurrency }: Pick<RunSettings, 'retries' | 'concurrency'>,
): ModelClient {
  // Ours alone: the SDK adds headers from the environment, secrets among them, for any address.
  const headers = {
    'content-type': 'application/json',
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
  }
  const throttle = createThrottle(concurrency)
  const post = (url: string | URL | Request, { body, signal }: RequestInit = {}) =>
    throttle(async () => {
      const response = await fetch(String(url), {
        method: 'POST',
        body: String(body),
        headers,
        signal,
        dispatcher,
        // The key and the samples are for this address alone.
        redirect: 'manual',
      })
      return withPlainFailure(await response.text(), {
        status: response.status,
        headers: new Headers([...response.headers]),
      })
    }, signal ?? undefined)
  const openai = new OpenAI({
    baseURL: baseUrl,
    apiKey: 'unused',
    fetch: post,
    maxRetries: retries,
    timeout: TIMEOUT_MS,
    logLevel: 'off',
  })
  const encode = messageEncoder(images)
  const hide = (text: string) =>
    storable(apiKey && apiKey.length >= SECRET_LENGTH ? text.replaceAll(apiKey, '[key]') : text)
  /** As `<model> <parameter>`. */
  const refused = new Set<string>()

  return async (request, { model, preset, prices, maxTokens, signal }) => {
    const messages = await Promise.all(request.messages.map(encode))
    const { tokenLimitField, constrains } = presets[preset]
    const { temperature, seed, schema } = request
    // Some models take only their own temperature, and some endpoints know no seed or no schema.
    const wishes = Object.entries({
      temperature,
      seed,
      response_format: constrains
        ? schema && { type: 'json_schema', json_schema: { name: 'reply', schema } }
        : undefined,
    })
    async function send(dropped: readonly string[]): Promise<unknown> {
      const takes = (name: string) => !dropped.includes(name) && !refused.has(`${model} ${name}`)
      const sent = wishes.filter(([name, value]) => value !== undefined && takes(name))
      const limitField = takes('max_tokens') ? tokenLimitField : 'max_completion_tokens'
      const body = { model, messages, ...Object.fromEntries(sent), [limitField]: maxTokens }
      try {
        const completion = await openai.chat.completions.create(body, { signal })
        // Only now is it known to be the cause: an error may quote the whole request.
        for (const name of dropped) refused.add(`${model} ${name}`)
        return completion
      } catch (error) {
        const unwanted =
          limitField === 'max_tokens' && wantsNewerLimit(error)
            ? limitField
            : sent.find(([name]) => isAbout(error, name))?.[0]
        if (!unwanted) throw error
        return send([...dropped, unwanted])
      }
    }
    const started = performance.now()
    try {
      const reply = readCompletion(await send([]), prices)
      return {
        ...reply,
        text: hide(reply.text),
        reasoning: reply.reasoning && hide(reply.reasoning),
        model: reply.model && hide(reply.model),
        ms: Math.round(performance.now() - started),
      }
    } catch (error) {
      signal?.throwIfAborted()
      throw toFault(error, baseUrl, hide)
    }
  }
}
