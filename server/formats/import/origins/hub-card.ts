import { z } from 'zod'
import type { Candidate } from './origin'

const oneOrMore = z
  .string()
  .transform((one) => [one])
  .or(z.array(z.string()))

const splitsSchema = z.union([
  oneOrMore.transform((path) => [{ split: 'train', path }]),
  z.array(z.object({ split: z.string(), path: oneOrMore })),
])

/** Its author writes a card by hand, so a part that does not read is left out. */
export const cardSchema = z.object({
  license: oneOrMore.catch([]),
  license_name: z.string().optional().catch(undefined),
  configs: z
    .array(z.object({ config_name: z.string(), data_files: splitsSchema.catch([]) }))
    .catch([]),
})
export type Card = z.infer<typeof cardSchema>

export const licenceOf = ({ license, license_name }: Card): string | undefined =>
  license.map((id) => (id === 'other' && license_name) || id).join(', ') || undefined

/** Each one multiplies the time of a match. */
const MAX_WILDCARDS = 4
const WILDCARDS: Record<string, string> = {
  '**/': '(?:.*/)?',
  '**': '.*',
  '*': '[^/]*',
  '?': '[^/]',
}

function matcher(glob: string): (file: string) => boolean {
  if ((glob.match(/\*\*?/g)?.length ?? 0) > MAX_WILDCARDS) return () => false
  const source = glob
    .replace(/^\.\//, '')
    .replace(/\*\*\/?|\[\w[\w-]*\]|[^\w/-]/g, (sign) =>
      /^\[./.test(sign) ? sign : (WILDCARDS[sign] ?? `\\${sign}`),
    )
  try {
    const pattern = new RegExp(`^${source}$`)
    return (file) => pattern.test(file)
  } catch {
    return () => false
  }
}

/** The card's splits that span several tables, as `config/split`. The rest have a name already. */
export function splitsOf(
  { configs }: Card,
  tables: readonly Candidate[],
  nameOf: (file: string) => string,
): Candidate[] {
  return configs.flatMap(({ config_name, data_files }) =>
    data_files.flatMap(({ split, path }) => {
      const matchers = path.map(matcher)
      const isIn = (file: string) => matchers.some((matches) => matches(nameOf(file)))
      const spanned = tables.filter(({ files }) => files.some(isIn))
      if (spanned.length < 2) return []
      const files = spanned.flatMap(({ files }) => files.filter(isIn))
      return { name: `${config_name}/${split}`, format: spanned[0]!.format, files }
    }),
  )
}
