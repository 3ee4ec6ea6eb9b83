import OpenAI, { BadRequestError, type ClientOptions } from 'openai'
import { Agent, fetch } from 'undici'
import { storable } from '@/core/storable'
import type { ModelReply, ModelRequest } from '@/core/trace/model'
import type { ImageStore } from '@/server/images/store'
import { readCompletion } from './completion'
import { toFault } from './faults'
import { messageEncoder } from './wire-messages'

export interface Connection {
  baseUrl: string
  apiKey?: string
}

export type ModelClient = (
  model: string,
  request: ModelRequest,
  signal?: AbortSignal,
) => Promise<ModelReply>

const TIMEOUT_MS = 20 * 60_000
// Node's own fetch gives up after five silent minutes, which a reasoning model can take.
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: TIMEOUT_MS })
/** Shorter keys are placeholders such as EMPTY, and may be ordinary words in a reply. */
const SECRET_LENGTH = 8

export function createModelClient(
  { baseUrl, apiKey }: Connection,
  images: ImageStore,
  retries: number,
): ModelClient {
  // Ours alone: the SDK adds headers from the environment, secrets among them, for any address.
  const headers = {
    'content-type': 'application/json',
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
  }
  const post: typeof fetch = (url, init) => fetch(url, { ...init, headers, dispatcher })
  const openai = new OpenAI({
    baseURL: baseUrl,
    apiKey: 'unused',
    fetch: post as unknown as ClientOptions['fetch'],
    maxRetries: retries,
    timeout: TIMEOUT_MS,
    logLevel: 'off',
  })
  const encode = messageEncoder(images)
  const hide = (text: string) =>
    storable(apiKey && apiKey.length >= SECRET_LENGTH ? text.replaceAll(apiKey, '[key]') : text)
  const fixedTemperature = new Set<string>()

  return async (model, request, signal) => {
    const messages = await Promise.all(request.messages.map(encode))
    const send = async (temperature: number | undefined): Promise<unknown> => {
      try {
        return await openai.chat.completions.create({ model, messages, temperature }, { signal })
      } catch (error) {
        // Some reasoning models take only their own temperature.
        const refusesIt = error instanceof BadRequestError && error.param === 'temperature'
        if (!refusesIt || temperature === undefined) throw error
        fixedTemperature.add(model)
        return send(undefined)
      }
    }
    const started = performance.now()
    try {
      const reply = readCompletion(
        await send(fixedTemperature.has(model) ? undefined : request.temperature),
      )
      return {
        ...reply,
        text: hide(reply.text),
        reasoning: reply.reasoning && hide(reply.reasoning),
        ms: Math.round(performance.now() - started),
      }
    } catch (error) {
      signal?.throwIfAborted()
      throw toFault(error, baseUrl, hide)
    }
  }
}
