// A backup is a zip of `backup.json`, `tables/<name>.jsonl` and `images/`.
import { existsSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { z } from 'zod'

export const FORMAT = 1
export const MANIFEST = 'backup.json'
export const IMAGES = 'images'
export const IMAGES_AT_ONCE = 16
export const tableFile = (name: string): string => `tables/${name}.jsonl`

export const manifestSchema = z.object({
  format: z.literal(FORMAT),
  createdAt: z.iso.datetime(),
  /** The migrations that made its tables. */
  migrations: z.array(z.string()).min(1),
  tables: z.array(
    z.object({ name: z.string().regex(/^\w+$/), columns: z.array(z.string()), rows: z.int() }),
  ),
  sequences: z.record(z.string(), z.string()),
  images: z.int(),
})
export type Manifest = z.infer<typeof manifestSchema>

export const rowSchema = z.array(z.string().nullable())

export interface Contents {
  datasets: number
  samples: number
  reviews: number
  images: number
}

export function contentsOf({ tables, images }: Manifest): Contents {
  const rows = (table: string) => tables.find(({ name }) => name === table)?.rows ?? 0
  return { datasets: rows('Dataset'), samples: rows('Sample'), reviews: rows('Review'), images }
}

export interface Progress {
  signal?: AbortSignal
  onStep?(step: string): void
}

/** The images of an unpacked backup, as paths within their folder. */
export async function imagesIn(folder: string): Promise<string[]> {
  const files = existsSync(folder) ? await readdir(folder, { recursive: true }) : []
  return files
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => /^[0-9a-f]{2}\/[0-9a-f]{64}$/.test(file))
}
