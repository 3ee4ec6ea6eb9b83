import { z } from 'zod'
import { imageOf, scaledBoxSchema } from '@/core/trace/region'
import { readText } from './ocr/read-text'
import { BOX_ORDER, formatBox, formatSize, regionOf } from './positions'
import { regionArgs } from './region-args'
import { defineTool } from './tool'

const MAX_OCR_LINES = 80

export const inspect = defineTool({
  name: 'inspect',
  usage: '{region?}: size in pixels',
  args: regionArgs,
  async run(args, { images }) {
    const region = regionOf(args.region, images)
    const { width, height } = imageOf(region, images)
    const part = args.region ? `; the region is ${formatSize(region)}` : ''
    return {
      ok: true,
      summary: `Image ${args.region?.image ?? 1} of ${images.length} is ${width}×${height} px${part}.`,
      data: { width, height },
      region,
    }
  },
})

export const crop = defineTool({
  name: 'crop',
  usage: '{region}: see it enlarged',
  args: z.strictObject({ region: scaledBoxSchema }),
  async run(args, { images }) {
    const region = regionOf(args.region, images)
    const where = `${BOX_ORDER} = ${formatBox(region, images)} of image ${args.region.image}`
    return {
      ok: true,
      summary: `The crop shows ${where}. Go on giving regions on the whole image.`,
      region,
      showsCrop: true,
    }
  },
})

export const ocr = defineTool({
  name: 'ocr',
  usage: '{region?}: words with boxes; may miss some',
  args: regionArgs,
  async run(args, { images, pixels }) {
    const read = await readText(pixels, regionOf(args.region, images), MAX_OCR_LINES)
    if (read.marks.length === 0) {
      return { ...read, summary: `${read.summary} There may still be some: crop and look.` }
    }
    const words = read.marks.map(({ label, region }) => `${label} ${formatBox(region, images)}`)
    const more = read.data.complete ? '' : '\nThere is more text: ask for a smaller region.'
    return { ...read, summary: `Words ${BOX_ORDER}: ${words.join('; ')}${more}` }
  },
})
