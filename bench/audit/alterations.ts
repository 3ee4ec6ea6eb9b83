import sharp from 'sharp'
import type { Random } from '@/core/random'

interface Step {
  image: ReturnType<typeof sharp>
  width: number
}
type Change = (step: Step, random: Random) => Step

const scaled =
  (least: number, most: number): Change =>
  ({ image, width: old }, random) => {
    const width = Math.round((old * random.int(least, most)) / 100)
    return {
      image: image.resize(width, null, {
        kernel: random.pick(['lanczos3', 'cubic', 'linear'] as const),
      }),
      width,
    }
  }

/** Each side by up to a quarter of the width, and one side in four not at all. */
const padded =
  (...colours: string[]): Change =>
  ({ image, width }, random) => {
    const side = () => (random.chance(0.25) ? 0 : random.int(1, Math.ceil(width / 4)))
    const margins = { top: side(), bottom: side(), left: side(), right: side() }
    return { image: image.extend({ ...margins, background: random.pick(colours) }), width }
  }

const encoded =
  (least: number, most: number): Change =>
  ({ image, width }, random) => ({
    image: image.toFormat(random.chance(0.75) ? 'jpeg' : 'webp', {
      quality: random.int(least, most),
      effort: 0,
    }),
    width,
  })

const COLOURS = ['black', 'grey', '#7a7468', '#d0d0d0', '#203a80']

export const alterations = {
  'shrunk to 40% to 90%': [scaled(40, 90)],
  'enlarged by up to 2': [scaled(110, 200)],
  're-encoded at quality 30 to 80': [encoded(30, 80)],
  'padded in white': [padded('white')],
  'padded in a colour': [padded(...COLOURS)],
  'halved, padded and re-encoded': [scaled(50, 50), padded('white', ...COLOURS), encoded(60, 90)],
}

export const altered = (data: Buffer, width: number, changes: Change[], random: Random) =>
  changes
    .reduce((step, change) => change(step, random), {
      image: sharp(data).png({ compressionLevel: 1 }),
      width,
    })
    .image.toBuffer()
