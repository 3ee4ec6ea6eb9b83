import { writeFile } from 'node:fs/promises'
import path from 'node:path'
import sharp from 'sharp'
import { seededRandom } from '@/core/random'
import { figureOf, type Figure } from '@/server/practice/figures/kinds'
import type { Question } from '@/server/practice/figures/question'

/** Taken in turn, so that a few seeds have the same mix as many. */
export const SIZES = [
  [400, 300],
  [640, 480],
  [800, 600],
  [1024, 768],
] as const

export interface BenchSeed {
  /** Opens the question, and tells an endpoint which seed a call is about. */
  tag: string
  text: string
  image: string
  figure: Figure
  question: Question
}

/** Practice figures of every kind, each with a question that takes a program to check. */
export async function drawSeeds(folder: string, count: number, seed: number): Promise<BenchSeed[]> {
  const random = seededRandom('verifier bench', seed)
  const seeds: BenchSeed[] = []
  for (let id = random.int(0, 2 ** 30); seeds.length < count; id++) {
    const figure = figureOf(id)
    const computed = [...figure.easy, ...figure.hard].filter(
      ({ formula, choices }) => formula !== undefined && choices.length === 0,
    )
    if (computed.length === 0) continue
    const question = random.pick(computed)
    const tag = `fig${seeds.length}`
    const image = path.join(folder, `${tag}.png`)
    const [width, height] = SIZES[seeds.length % SIZES.length]!
    await sharp(Buffer.from(figure.canvas.toSvg()))
      .resize(width, height, { fit: 'fill' })
      .removeAlpha()
      .toFile(image)
    seeds.push({ tag, text: `[${tag}] ${question.text}`, image, figure, question })
  }
  return seeds
}

export const writeJsonLines = (file: string, rows: readonly object[]): Promise<void> =>
  writeFile(file, rows.map((row) => `${JSON.stringify(row)}\n`).join(''))
