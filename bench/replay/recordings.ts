import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { normalise } from '@/server/images/normalise'

const seedSchema = z.object({ id: z.string(), image: z.string(), question: z.string() })
const responseSchema = z.object({
  id: z.string(),
  model: z.string(),
  response: z.string().nullable(),
  extracted: z.string().nullable(),
})

export type Recording = z.infer<typeof responseSchema>

const readLines = <T>(file: string, schema: z.ZodType<T>): T[] =>
  readFileSync(file, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => schema.parse(JSON.parse(line)))

const digest = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex')
const letters = (text: string) => text.replace(/<[^<>]*>|[^\p{L}\p{N}]/gu, '')

/** Finds the recorded answers for a request, from its image and its text alone. */
export async function loadRecordings(
  folder: string,
): Promise<(image: Uint8Array, text: string) => Recording[]> {
  const responses = readdirSync(path.join(folder, 'responses'))
    .filter((file) => file.endsWith('.jsonl'))
    .sort()
    .flatMap((file) => readLines(path.join(folder, 'responses', file), responseSchema))
    // Some files hold marks only.
    .filter(({ response }) => response?.trim())
  const seeds = await Promise.all(
    readLines(path.join(folder, 'seeds/gold.jsonl'), seedSchema).map(
      async ({ id, image, question }) => ({
        image: digest((await normalise(readFileSync(path.join(folder, 'seeds', image)))).bytes),
        question: letters(question),
        recordings: responses.filter((response) => response.id === id),
      }),
    ),
  )
  return (bytes, text) => {
    const image = digest(bytes)
    const shown = seeds.filter((seed) => seed.image === image)
    const seed =
      shown.length === 1 ? shown[0] : shown.find(({ question }) => letters(text).includes(question))
    return seed?.recordings ?? []
  }
}
