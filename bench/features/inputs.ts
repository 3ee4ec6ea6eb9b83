import { mkdir, readFile, writeFile } from 'node:fs/promises'
import path from 'node:path'
import sharp from 'sharp'
import { seededRandom } from '@/core/random'
import { practiceSeeds, type PracticeSeed } from '@/server/practice/seeds'
import { TRACES_FILE, writeCorpus, type CorpusRow } from '../workbench/corpus'

/** One row in so many has a photograph, and one a long trace. */
const RARITY = 100
const LONG_TRACE_CALLS = 500
const DRAWN = 40

export const jsonLines = (rows: readonly unknown[]): string =>
  rows.map((row) => `${JSON.stringify(row)}\n`).join('')

export async function put(file: string, content: string | Uint8Array): Promise<string> {
  await mkdir(path.dirname(file), { recursive: true })
  await writeFile(file, content)
  return file
}

/** Twelve megapixels of fine blotches, which as a JPEG weigh what a phone's picture does. */
export function photograph(seed: number): Promise<Buffer> {
  const random = seededRandom('photograph', seed)
  const raw = { width: 600, height: 450, channels: 3 } as const
  const noise = Uint8Array.from({ length: raw.width * raw.height * 3 }, () => random.int(40, 215))
  return sharp(noise, { raw }).resize(4000, 3000).jpeg({ quality: 85 }).toBuffer()
}

/** Decoders ignore what follows an image, so this is a new file to the store at no cost to us. */
const anotherCopy = (image: Buffer, tag: string) => Buffer.concat([image, Buffer.from(tag)])

export async function drawnSeeds(seed: number): Promise<PracticeSeed[]> {
  const seeds = []
  for await (const drawn of practiceSeeds({ count: DRAWN, seed })) seeds.push(drawn)
  return seeds
}

/** Seeds whose images no other format has, so that each import must store its own. */
export const seedRows = (format: string, rows: number, drawn: PracticeSeed[], photo: Buffer) =>
  Array.from({ length: rows }, (_, index) => {
    const { question, choices, answer, image } = drawn[index % drawn.length]!
    const [id, isPhoto] = [`${format}-${index}`, index % RARITY === 1]
    const file = `images/${id}.${isPhoto ? 'jpg' : 'png'}`
    return { id, question, choices, answer, file, bytes: anotherCopy(isPhoto ? photo : image, id) }
  })
export type SeedRow = ReturnType<typeof seedRows>[number]

/** The workbench bench's samples, five to a figure, with photographs and long traces among them. */
export async function writeSamples(folder: string, count: number, seed: number, photo: Buffer) {
  await writeCorpus(folder, { count, seed, images: Math.ceil(count / 5) })
  const file = path.join(folder, TRACES_FILE)
  const lines = (await readFile(file, 'utf8')).trimEnd().split('\n')
  const rows = lines.map((line) => JSON.parse(line) as CorpusRow)
  const calls = rows.flatMap(({ events }) => events.filter(({ kind }) => kind === 'model-call'))
  for (const [index, row] of rows.entries()) {
    if (index % RARITY === 20) {
      row.images.push(`images/${row.sourceId}.jpg`)
      await put(path.join(folder, row.images[1]!), anotherCopy(photo, row.sourceId))
    }
    if (index % RARITY !== 30) continue
    const more = calls.slice(index, index + LONG_TRACE_CALLS)
    row.events.push(
      ...more.map((call, turn) => ({ ...call, path: `solver/long/turn/${turn + 1}` })),
    )
  }
  await writeFile(file, jsonLines(rows))
  return rows
}
