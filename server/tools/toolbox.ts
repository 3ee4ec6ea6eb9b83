import type { z } from 'zod'
import { isInputError } from '@/core/errors'
import type { Toolbox, ToolResult } from '@/core/trace/tool'
import type { ImageStore } from '@/server/images/store'
import { calculate, python } from './computing-tools'
import { bounds, components, grid, measure, profile } from './measuring-tools'
import { readText } from './ocr/read-text'
import { createPixels } from './pixels/pixels'
import { createPython } from './python/python'
import type { Tool } from './tool'
import { crop, inspect, ocr } from './view-tools'

const TOOLS: readonly Tool[] = [
  inspect,
  crop,
  ocr,
  measure,
  bounds,
  components,
  profile,
  grid,
  calculate,
  python,
]

/** Longer than a slow model's reply, so that a run starts its threads and Python only once. */
const IDLE_MS = 10 * 60_000
const MAX_REASON_LENGTH = 300

const lineOf = ({ name, usage }: Tool) => `${name} ${usage}`
const refusal = (summary: string): ToolResult => ({ ok: false, summary })

const reasonOf = ({ issues }: z.ZodError) =>
  issues
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ')
    .slice(0, MAX_REASON_LENGTH)

/** Starts nothing until it is used, and keeps no process alive. */
export function createToolbox(store: ImageStore): Toolbox & { close(): Promise<void> } {
  const engines = { pixels: createPixels(store, IDLE_MS), python: createPython(IDLE_MS) }
  return {
    guide: TOOLS.map(lineOf),

    async call(name, args, images) {
      const tool = TOOLS.find((tool) => tool.name === name)
      if (!tool) {
        return refusal(`No such tool. The tools are ${TOOLS.map(({ name }) => name).join(', ')}.`)
      }
      const parsed = tool.args.safeParse(args ?? {})
      if (!parsed.success) {
        return refusal(`Bad arguments (${reasonOf(parsed.error)}). Usage: ${lineOf(tool)}`)
      }
      try {
        return await tool.run(parsed.data, { ...engines, images })
      } catch (error) {
        if (isInputError(error)) return refusal(error.message)
        throw error
      }
    },

    readText: (region) => readText(engines.pixels, region),

    async runProgram(code, cases) {
      const results = await engines.python.run(code, cases)
      return results.map(({ status, detail }) => ({ status, detail }))
    },

    async close() {
      await Promise.all([engines.pixels.close(), engines.python.close()])
    },
  }
}
