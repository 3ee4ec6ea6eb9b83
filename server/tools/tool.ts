import type { z } from 'zod'
import type { ImageRef } from '@/core/trace/region'
import type { ToolResult } from '@/core/trace/tool'
import type { Pixels } from './pixels/pixels'
import type { Python } from './python/python'

export interface ToolContext {
  /** The sample's images, in the order in which the model saw them. */
  images: readonly ImageRef[]
  pixels: Pixels
  python: Python
}

export interface Tool<Args extends z.ZodType = z.ZodType> {
  name: string
  /** The arguments and the purpose. It goes into every prompt, so each word costs. */
  usage: string
  args: Args
  /** Throws an InputError to tell the model that its call was wrong. */
  run(args: z.output<Args>, context: ToolContext): Promise<ToolResult>
}

export const defineTool = <Args extends z.ZodType>(tool: Tool<Args>): Tool => tool
