import { z } from 'zod'
import { InputError } from '@/core/errors'
import { OWN_VERSION, SEEDS_FORMAT } from '../own-files'
import type { Json, JsonObject, SeedRecord } from '../records'
import { answerLetter } from './answer-letter'
import { seedImages, type ImageFinder } from './images'
import { recordsOf, type Importer } from './importer'
import { parseAs } from './json'
import { MAX_NESTING } from './limits'
import { checkSize } from './options'

/** An export puts what was imported a few levels down, and must still come back. */
export const OWN_NESTING = MAX_NESTING + 16

export const optionalText = z.string().nullable().default(null)
export const textList = z.array(z.string()).default([])
const extraSchema = z.record(z.string(), z.custom<Json>()).default({})

export const ownSeedSchema = z.object({
  sourceId: z.string(),
  question: z.string(),
  choices: textList,
  answer: optionalText,
  images: textList,
  missingImages: textList,
  licence: optionalText,
  extra: extraSchema,
})

export function checkVersion({ version }: JsonObject): void {
  if (typeof version === 'number' && version > OWN_VERSION)
    throw new InputError(
      `A newer VeriEvol wrote this (format version ${version}). Update to read it.`,
    )
}

/** Takes the text exactly as it is: it was tidied when it first came in. */
export async function ownSeed(
  line: z.output<typeof ownSeedSchema>,
  images: ImageFinder,
): Promise<SeedRecord> {
  checkSize(line)
  const { answer, choices } = line
  const letter =
    answer !== null && choices.length > 0 ? answerLetter(answer, choices, 'letter') : null
  const found = seedImages(line.images, await images.find(line.images))
  return {
    ...line,
    answer: letter ?? answer,
    images: found.images,
    missingImages: [...line.missingImages, ...found.missingImages],
  }
}

export const ownSeeds: Importer = {
  name: 'seeds',
  recognises: ({ head }) => head[0]?.format === SEEDS_FORMAT,
  read: ({ rows, images }) =>
    recordsOf(
      rows(),
      async (row) => {
        checkVersion(row)
        const line = parseAs(ownSeedSchema, row)
        const added = Object.entries(row).filter(
          ([name]) => !Object.hasOwn(line, name) && name !== 'format' && name !== 'version',
        )
        const extra = { ...line.extra, ...Object.fromEntries(added) }
        return { seed: await ownSeed({ ...line, extra }, images) }
      },
      OWN_NESTING,
    ),
}
