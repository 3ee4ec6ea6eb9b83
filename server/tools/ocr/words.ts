import sharp from 'sharp'
import type { Patch } from '../pixels/probes'
import { mapPixels, type Box } from '../pixels/raster'
import { recognise } from './engine'

const MIN_CONFIDENCE = 80
const PADDING = 12

export interface Word {
  text: string
  confidence: number
  box: Box
}

export async function words({ raster, box }: Patch): Promise<Word[]> {
  const { data, width, height } = mapPixels(raster, box, (r, g, b) => (r + 2 * g + b) >> 2)
  const zoom = Math.min(3, 1500 / Math.max(width, height))
  const { data: page, info } = await sharp(data, { raw: { width, height, channels: 1 } })
    .resize(Math.ceil(width * zoom), Math.ceil(height * zoom), { fit: 'fill' })
    .extend({ left: PADDING, top: PADDING, right: PADDING, bottom: PADDING, background: 'white' })
    .toColourspace('b-w')
    .raw()
    .toBuffer({ resolveWithObject: true })
  const read = await recognise({ data: page, width: info.width, height: info.height })
  const back = (at: number) => Math.max(0, Math.round((at - PADDING) / zoom))
  return read
    .filter(({ confidence }) => confidence >= MIN_CONFIDENCE)
    .map(({ text, confidence, bbox }) => ({
      text,
      confidence,
      box: {
        left: box.left + back(bbox.x0),
        top: box.top + back(bbox.y0),
        right: box.left + back(bbox.x1),
        bottom: box.top + back(bbox.y1),
      },
    }))
}
