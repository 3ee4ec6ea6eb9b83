import { readdir, readFile } from 'node:fs/promises'
import path from 'node:path'
import sharp from 'sharp'
import { seededRandom } from '@/core/random'
import { isCopy, printOf, wordsOf } from '@/server/duplicates/figure-print'
import { alterations, altered } from './alterations'

export async function measureCopies(folder: string, seed: number): Promise<void> {
  const names = (await readdir(folder, { recursive: true }))
    .filter((name) => /\.(png|jpe?g)$/i.test(name))
    .sort()
  const figures = await Promise.all(
    names.map(async (name) => {
      const flat = sharp(await readFile(path.join(folder, name))).flatten({ background: 'white' })
      const { data, info } = await flat
        .png({ compressionLevel: 1 })
        .toBuffer({ resolveWithObject: true })
      return { name, data, width: info.width, print: wordsOf(await printOf(data)) }
    }),
  )
  console.log(`Alterations from seed ${seed}`)
  const random = seededRandom('alterations', seed)
  for (const [name, changes] of Object.entries(alterations)) {
    let found = 0
    for (const { data, width, print } of figures) {
      const copy = await altered(data, width, changes, random)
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
