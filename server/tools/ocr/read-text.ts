import type { Region } from '@/core/trace/region'
import type { Pixels } from '../pixels/pixels'

const MAX_WORDS = 120

/**
 * @param maxLines bounds the time: each label or line of text takes about 10 ms. The default suits
 * a cited region, which holds a label or two.
 */
export async function readText(pixels: Pixels, region: Region, maxLines = 16) {
  const { result, place } = await pixels.probe('words', region, { maxLines })
  const words = result.found.slice(0, MAX_WORDS)
  const text = words.map((word) => word.text).join(' ')
  return {
    ok: true,
    summary: text || 'No text could be read with confidence.',
    data: {
      confidences: words.map(({ confidence }) => Math.round(confidence)),
      complete: result.complete && words.length === result.found.length,
    },
    region,
    marks: words.map(({ box, text }) => ({ region: place(box), label: text })),
  }
}
