import { z } from 'zod'
import { evaluate } from '@/core/answers'
import { defineTool } from './tool'

const MAX_EXACT_LENGTH = 200

export const calculate = defineTool({
  name: 'calculate',
  usage: '{expression}: arithmetic, plain or LaTeX',
  args: z.object({ expression: z.string().min(1).max(1000) }),
  async run({ expression }) {
    const result = evaluate(expression)
    if (!result.ok) return { ok: false, summary: `Cannot calculate that: ${result.reason}` }
    const { value } = result
    const exact = result.exact.length <= MAX_EXACT_LENGTH ? result.exact : `${value}`
    return {
      ok: true,
      summary: Number(exact) === value ? exact : `${exact} ≈ ${value}`,
      data: { value, exact },
    }
  },
})

export const python = defineTool({
  name: 'python',
  usage: '{code}: printed output and last value; standard math modules only, no images',
  args: z.object({ code: z.string().min(1) }),
  async run({ code }, { python }) {
    const [result] = await python.run(code, [{}], { echo: true })
    const { status, detail, output } = result!
    const lines = [output.trimEnd(), status === 'failed' ? `Assertion failed, ${detail}` : detail]
    return {
      // A false assertion is an answer to the model's question, not a wrong call.
      ok: status !== 'error',
      summary: lines.filter(Boolean).join('\n') || 'The program ran and printed nothing.',
      data: { status },
    }
  },
})
