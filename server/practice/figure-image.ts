import { LRUCache } from 'lru-cache'
import sharp from 'sharp'
import { readStamp, stamp } from './drawing/watermark'
import { figureOf, type Figure } from './figures/kinds'

const rgb = (image: ReturnType<typeof sharp>) =>
  image.removeAlpha().toColourspace('srgb').raw().toBuffer({ resolveWithObject: true })

/** An opaque PNG that carries the figure's id. */
export async function imageOf({ id, canvas }: Figure): Promise<Buffer> {
  const { data, info } = await rgb(sharp(Buffer.from(canvas.toSvg())))
  stamp({ data, ...info }, id)
  return sharp(data, { raw: info }).png().toBuffer()
}

export interface Source {
  figure: Figure
  /** False for a crop. */
  whole: boolean
}

/** Above any figure, and any crop of one. */
const MAX_PIXELS = 1_000_000

/** Every call on a sample shows the same figure. */
const redrawn = new LRUCache<number, Figure>({ max: 300, memoMethod: (id) => figureOf(id) })

/** The figures that an image, or a crop, may come from: none for any other image or other bytes. */
export async function figuresIn(bytes: Uint8Array): Promise<Source[]> {
  if (bytes.length === 0) return []
  const pixels = await rgb(sharp(bytes, { limitInputPixels: MAX_PIXELS })).catch(() => null)
  if (!pixels) return []
  const { width, height } = pixels.info
  return readStamp({ data: pixels.data, width, height })
    .map((id) => redrawn.memo(id))
    .map((figure) => ({
      figure,
      whole: figure.canvas.width === width && figure.canvas.height === height,
    }))
}
