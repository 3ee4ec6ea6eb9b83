import { readdir, readFile } from 'node:fs/promises'
import path from 'node:path'
import sharp from 'sharp'
import { isCopy, printOf, wordsOf } from '@/server/duplicates/figure-print'

type Image = ReturnType<typeof sharp>

const MARGINS = { top: 17, bottom: 60, left: 41, right: 8 }
const half = (image: Image, width: number) => image.resize(Math.round(width / 2))

const alterations: Record<string, (image: Image, width: number) => Image> = {
  'half the size': half,
  'enlarged by 1.4': (image, width) => image.resize(Math.round(width * 1.4)),
  'JPEG at quality 50': (image) => image.jpeg({ quality: 50 }),
  'padded in white': (image) => image.extend({ ...MARGINS, background: 'white' }),
  'padded in black': (image) => image.extend({ ...MARGINS, background: 'black' }),
  'halved, padded in grey, JPEG': (image, width) =>
    half(image, width)
      .extend({ ...MARGINS, background: 'grey' })
      .jpeg(),
}

export async function measureCopies(folder: string): Promise<void> {
  const names = (await readdir(folder, { recursive: true })).filter((name) =>
    /\.(png|jpe?g)$/i.test(name),
  )
  const figures = await Promise.all(
    names.map(async (name) => {
      const flat = sharp(await readFile(path.join(folder, name))).flatten({ background: 'white' })
      const { data, info } = await flat
        .png({ compressionLevel: 1 })
        .toBuffer({ resolveWithObject: true })
      return { name, data, width: info.width, print: wordsOf(await printOf(data)) }
    }),
  )
  for (const [name, alter] of Object.entries(alterations)) {
    let found = 0
    for (const { data, width, print } of figures) {
      const copy = await alter(sharp(data), width).toBuffer()
      if (isCopy(print, wordsOf(await printOf(copy)))) found++
    }
    console.log(`${name.padEnd(32)}${found} of ${figures.length} found`)
  }
  const paired = figures.flatMap((figure) => {
    const twin = figures.find((other) => other !== figure && isCopy(figure.print, other.print))
    return twin ? `  ${figure.name} with ${twin.name}` : []
  })
  console.log(
    [`${paired.length} of ${figures.length} are paired with another`, ...paired].join('\n'),
  )
}
