import { z } from 'zod'

export interface Preset {
  label: string
  /** Empty where there is no usual address. */
  baseUrl: string
  /** OpenAI's reasoning models refuse the older name, and Ollama reads no other. */
  tokenLimitField: 'max_tokens' | 'max_completion_tokens'
  /** Whether it can hold a model to any JSON Schema, which small open models need. */
  constrains: boolean
  /** What the server must be told before it can serve a run. */
  advice: string
}

const hosted = { tokenLimitField: 'max_tokens', constrains: false } as const
const local = { ...hosted, constrains: true } as const

export const presets = {
  openai: {
    ...hosted,
    label: 'OpenAI',
    baseUrl: 'https://api.openai.com/v1',
    tokenLimitField: 'max_completion_tokens',
    advice: 'A model that takes only its own temperature is asked without one.',
  },
  gemini: {
    ...hosted,
    label: 'Gemini',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    advice: 'Use a Gemini API key. Thinking tokens are counted as completion tokens.',
  },
  openrouter: {
    ...hosted,
    label: 'OpenRouter',
    baseUrl: 'https://openrouter.ai/api/v1',
    advice:
      'Name the model with its maker, as OpenRouter lists it. It reports the cost of each call itself.',
  },
  vllm: {
    ...local,
    label: 'vLLM',
    baseUrl: 'http://localhost:8000/v1',
    advice:
      'The reader sends up to 24 crops in one request, so keep --limit-mm-per-prompt above that.',
  },
  sglang: {
    ...local,
    label: 'SGLang',
    baseUrl: 'http://localhost:30000/v1',
    advice:
      'The reader sends up to 24 crops in one request, so keep any limit on images above that.',
  },
  'lm-studio': {
    ...local,
    label: 'LM Studio',
    baseUrl: 'http://localhost:1234/v1',
    advice: 'Load the model with a context of 16k tokens or more, since a request cannot raise it.',
  },
  ollama: {
    ...local,
    label: 'Ollama',
    baseUrl: 'http://localhost:11434/v1',
    advice:
      'Its context may be only 4k tokens, and a request cannot raise it. Start it with OLLAMA_CONTEXT_LENGTH=16384.',
  },
  'llama.cpp': {
    ...local,
    label: 'llama.cpp',
    baseUrl: '',
    advice: 'Start llama-server with the projector of the model (--mmproj), or it takes no images.',
  },
  other: {
    ...hosted,
    label: 'Other',
    baseUrl: '',
    advice: 'Any server with /chat/completions and image input.',
  },
} as const satisfies Record<string, Preset>

export type PresetName = keyof typeof presets
export const presetSchema = z.enum(Object.keys(presets) as PresetName[])

export const presetAt = (baseUrl: string): PresetName =>
  presetSchema.options.find((name) => presets[name].baseUrl === baseUrl) ?? 'other'
