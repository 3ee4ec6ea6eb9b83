import { createWriteStream, existsSync } from 'node:fs'
import { appendFile, mkdir, mkdtemp, readdir, rename, rm, stat, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { pipeline } from 'node:stream/promises'
import { InputError, messageOf } from '@/core/errors'
import { mapAhead } from '../ahead'
import { checkReplaceable, hashFile, manifestName, readManifests, type Manifest } from './manifest'

export interface ExportFolder {
  /** Where to write one of the format's files. */
  pathOf(file: string): string
  /** Writes the images that have bytes, each once, and gives all their paths from the folder. */
  addImages(images: readonly (NamedImage & { bytes: Uint8Array | null })[]): Promise<string[]>
  writeLines<Row>(
    file: string,
    rows: AsyncIterable<Row>,
    toLine: (row: Row) => Promise<object>,
  ): Promise<void>
}

interface Contents {
  name: string
  files: readonly string[]
}

const IMAGES = 'images'

interface NamedImage {
  hash: string
  format: string
}

export const imageName = ({ hash, format }: NamedImage): string =>
  `${hash}.${format === 'jpeg' ? 'jpg' : format}`

export const imagePath = (image: NamedImage): string => `${IMAGES}/${imageName(image)}`

/** Python's `splitlines` breaks at these, which JSON leaves bare. */
export const jsonLine = (value: object): string =>
  `${JSON.stringify(value).replace(/[\u0085\u2028\u2029]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`)}\n`

function draftFolder(draft: string, written: Set<string>): ExportFolder {
  const pathOf = (file: string) => path.join(draft, file)
  return {
    pathOf,
    async addImages(images) {
      for (const image of images) {
        if (!image.bytes || written.has(imageName(image))) continue
        written.add(imageName(image))
        await writeFile(path.join(draft, IMAGES, imageName(image)), image.bytes)
      }
      return images.map(imagePath)
    },
    writeLines: (file, rows, toLine) =>
      pipeline(
        mapAhead(rows, async (row) => jsonLine(await toLine(row))),
        createWriteStream(pathOf(file), { highWaterMark: 2 ** 20 }),
      ),
  }
}

/** Images first and stale ones last, so that at every moment each row finds its images. */
async function publish(draft: string, out: string, format: Contents, images: Set<string>) {
  await checkReplaceable(out, format.files)
  const manifest: Manifest = { version: 1, files: {}, images: [...images].sort() }
  const files = format.files.filter((file) => existsSync(path.join(draft, file)))
  for (const file of files) {
    const written = path.join(draft, file)
    const [hash] = await Promise.all([hashFile(written), appendFile(written, '', { flush: true })])
    manifest.files[file] = hash
  }
  const ours = manifestName(format.name)
  await writeFile(path.join(draft, ours), JSON.stringify(manifest))

  const manifests = await readManifests(out)
  const stale = new Set(manifests.get(ours)?.images)
  for (const { images } of manifests.set(ours, manifest).values())
    for (const name of images) stale.delete(name)

  const move = (...file: string[]) => rename(path.join(draft, ...file), path.join(out, ...file))
  if (existsSync(path.join(out, IMAGES))) for (const name of images) await move(IMAGES, name)
  else if (images.size > 0) await move(IMAGES)
  // An earlier validation file must not be left beside new training rows.
  for (const file of format.files)
    if (!files.includes(file)) await rm(path.join(out, file), { force: true })
  for (const file of [...files, ours]) await move(file)
  for (const name of stale) await rm(path.join(out, IMAGES, name), { force: true })
}

async function startDraft(out: string, format: Contents): Promise<string> {
  const prefix = `.verievol-unfinished-${format.name}.`
  await mkdir(out, { recursive: true })
  await checkReplaceable(out, format.files)
  const images = path.join(out, IMAGES)
  if (existsSync(images) && !(await stat(images)).isDirectory())
    throw new Error(`${images} is not a folder`)
  // Left by an export that was killed.
  for (const name of await readdir(out))
    if (name.startsWith(prefix)) await rm(path.join(out, name), { recursive: true, force: true })
  const draft = await mkdtemp(path.join(out, prefix))
  await mkdir(path.join(draft, IMAGES))
  return draft
}

/** Writes an export out of sight, and moves it into `out` only when it is whole. */
export async function writeExport(
  out: string,
  format: Contents,
  write: (folder: ExportFolder) => Promise<void>,
): Promise<void> {
  const draft = await startDraft(out, format).catch((cause: unknown) => {
    throw new InputError(`Cannot export to ${out}: ${messageOf(cause)}`, { cause })
  })
  try {
    const images = new Set<string>()
    await write(draftFolder(draft, images))
    await publish(draft, out, format, images)
  } finally {
    await rm(draft, { recursive: true, force: true, maxRetries: 3 })
  }
}
