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

/** Above any figure, and any crop of one. */
const MAX_PIXELS = 1_000_000

/** The figures that an image, or a crop, may come from: none for any other image or other bytes. */
export async function figuresIn(bytes: Uint8Array): Promise<{ figure: Figure; whole: boolean }[]> {
  const pixels = await rgb(sharp(bytes, { limitInputPixels: MAX_PIXELS })).catch(() => null)
  if (!pixels) return []
  const { width, height } = pixels.info
  return readStamp({ data: pixels.data, width, height })
    .map(figureOf)
    .map((figure) => ({
      figure,
      whole: figure.canvas.width === width && figure.canvas.height === height,
    }))
}
