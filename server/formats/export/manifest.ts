import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { lstat, readdir, readFile } from 'node:fs/promises'
import path from 'node:path'
import { pipeline } from 'node:stream/promises'
import { z } from 'zod'
import { InputError } from '@/core/errors'

/** What an export wrote, so that the next one replaces that and nothing else. */
const manifestSchema = z.object({
  version: z.literal(1),
  /** The SHA-256 of each file. */
  files: z.record(z.string(), z.string()),
  /** These get deleted, so the pattern admits nothing but our own names. */
  images: z.array(z.string().regex(/^[0-9a-f]{64}\.[a-z]+$/)),
})
export type Manifest = z.infer<typeof manifestSchema>

export const manifestName = (format: string): string => `.verievol-${format}.json`

/** The manifests in a folder, by their file names. One that cannot be read claims nothing. */
export async function readManifests(folder: string): Promise<Map<string, Manifest>> {
  const manifests = new Map<string, Manifest>()
  for (const name of await readdir(folder)) {
    if (!/^\.verievol-.+\.json$/.test(name)) continue
    const manifest = await readFile(path.join(folder, name), 'utf8')
      .then((text) => manifestSchema.parse(JSON.parse(text)))
      .catch(() => null)
    if (manifest) manifests.set(name, manifest)
  }
  return manifests
}

export async function hashFile(file: string): Promise<string> {
  const hash = createHash('sha256')
  await pipeline(createReadStream(file, { highWaterMark: 2 ** 21 }), hash)
  return hash.digest('hex')
}

/** Refuses unless each file is absent, or just as an earlier export left it. */
export async function checkReplaceable(folder: string, files: readonly string[]): Promise<void> {
  const manifests = [...(await readManifests(folder)).values()]
  for (const name of files) {
    const file = path.join(folder, name)
    const about = await lstat(file).catch(() => null)
    if (!about) continue
    const written = manifests.flatMap(({ files }) => files[name] ?? [])
    if (written.length > 0 && about.isFile() && written.includes(await hashFile(file))) continue
    const why =
      written.length > 0 ? 'has been changed since it was exported' : 'is not from an export'
    throw new InputError(`${file} ${why}, so it is kept. Move it, or choose another folder.`)
  }
}
