import type { Region } from '@/core/trace/region'
import type { ToolResult } from '@/core/trace/tool'
import type { Pixels } from '../pixels/pixels'

const MAX_WORDS = 120

export type Marks = NonNullable<ToolResult['marks']>

export async function readText(
  pixels: Pixels,
  region: Region,
): Promise<ToolResult & { marks: Marks }> {
  const { result, place } = await pixels.probe('words', region, {})
  const words = result.slice(0, MAX_WORDS)
  const text = words.map((word) => word.text).join(' ')
  return {
    ok: true,
    summary: text || 'No text could be read with confidence.',
    data: { text, confidences: words.map(({ confidence }) => Math.round(confidence)) },
    region,
    marks: words.map(({ box, text }) => ({ region: place(box), label: text })),
  }
}
