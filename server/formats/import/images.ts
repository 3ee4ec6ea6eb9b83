import { open, realpath, stat } from 'node:fs/promises'
import path from 'node:path'
import { LRUCache } from 'lru-cache'
import { InputError, isInputError, messageOf } from '@/core/errors'
import type { ImageStore } from '@/server/images/store'
import type { SeedRecord } from '../records'
import { embeddedBytes, fileAndRange, isEmbedded, isUrl, type ByteRange } from './image-names'
import { keepImage, type FoundImage } from './keep-image'
import { inMegabytes, MAX_IMAGE_BYTES, MAX_IMAGES } from './limits'

export interface ImageFinder {
  /**
   * Gives null for each image that the source does not hold, and throws an InputError for one that
   * is there but cannot be used. With `moved`, any end of a path may match, down to the file name.
   */
  find(names: readonly string[], options?: { moved?: boolean }): Promise<(FoundImage | null)[]>
}

const MAX_NAME_LENGTH = 4096
const MAX_PATH_ENDS = 16
/** Where datasets keep the images that their rows name without a folder. */
const IMAGE_FOLDERS = ['images', 'image', 'imgs', 'img', 'png', 'figures', 'pictures', 'tables']

export function isInside(folder: string, file: string): boolean {
  const way = path.relative(folder, file)
  return way.split(path.sep)[0] !== '..' && !path.isAbsolute(way)
}

/** Where a named image may be, likeliest first. */
function* places(name: string, bases: readonly string[], moved: boolean): Generator<string> {
  const given = name.replace(/^file:\/\//i, '').replaceAll('\\', '/')
  // macOS stores accents as separate characters.
  for (const written of new Set([given, given.normalize('NFC'), given.normalize('NFD')])) {
    for (const base of bases) yield path.resolve(base, written)
    const absolute = path.win32.isAbsolute(written)
    if (!absolute)
      for (const base of bases)
        for (const folder of IMAGE_FOLDERS) yield path.resolve(base, folder, written)
    if (!absolute && !moved) continue
    // A path from another machine. File names repeat across folders, so the name alone is not enough.
    const parts = written.split('/').filter(Boolean).slice(-MAX_PATH_ENDS)
    for (let length = parts.length; length >= (moved ? 1 : 2); length--)
      for (const base of bases) yield path.join(base, ...parts.slice(-length))
  }
}

async function readImage(file: string, fileSize: number, range?: ByteRange): Promise<Buffer> {
  const { start, size } = range ?? { start: 0, size: fileSize }
  if (size > MAX_IMAGE_BYTES)
    throw new InputError(`larger than the limit of ${inMegabytes(MAX_IMAGE_BYTES)}`)
  if (start + size > fileSize) throw new InputError('past the end of its file')
  try {
    const handle = await open(file)
    const read = handle.read(Buffer.alloc(size), 0, size, start).finally(() => handle.close())
    return (await read).buffer
  } catch (cause) {
    throw new InputError(`not readable (${messageOf(cause)})`, { cause })
  }
}

interface Reach {
  /** Files are read from inside this folder alone. A real path, as `folder` is. */
  root: string
  /** Relative paths start here, or at any folder between this and `root`. */
  folder: string
  store: ImageStore
  /** Makes a file appear in `root`, where the source is elsewhere and has it. */
  bring?(file: string): Promise<void>
  /** Absent unless the user asked for URLs to be fetched. */
  download?(url: string): Promise<Uint8Array | null>
}

export function imageFinder({ root, folder, store, bring, download }: Reach): ImageFinder {
  const bases = [folder]
  for (let base = folder; base !== root;) bases.push((base = path.dirname(base)))

  // Datasets ask many questions of one image, usually in a row.
  const recent = new LRUCache<string, Promise<FoundImage | null>>({ max: 10_000 })
  const folders = new LRUCache<string, Promise<boolean>>({
    max: 1000,
    memoMethod: (place) => stat(place).then(Boolean, () => false),
  })

  async function fromFile(name: string, moved: boolean): Promise<FoundImage | null> {
    const [written, range] = fileAndRange(name)
    // Another file of a pack's name would have no image at that offset.
    for (const place of places(written, bases, moved || Boolean(range?.start))) {
      if (bring) await bring(place)
      else if (!(await folders.memo(path.dirname(place)))) continue
      const file = await realpath(place).catch(() => null)
      if (!file || !isInside(root, file)) continue
      const about = await stat(file)
      if (about.isFile()) return keepImage(store, await readImage(file, about.size, range))
    }
    return null
  }

  async function fromUrl(url: string): Promise<FoundImage | null> {
    const bytes = await download?.(url)
    return bytes ? keepImage(store, bytes) : null
  }

  async function findOne(name: string, moved: boolean): Promise<FoundImage | null> {
    if (isEmbedded(name)) return keepImage(store, embeddedBytes(name))
    if (name.length > MAX_NAME_LENGTH) throw new InputError('neither a path nor an image in base64')
    const found = recent.get(name) ?? (isUrl(name) ? fromUrl(name) : fromFile(name, moved))
    recent.set(name, found)
    return found
  }

  return {
    async find(names, { moved = false } = {}) {
      if (names.length > MAX_IMAGES)
        throw new InputError(`There are ${names.length} images, and the limit is ${MAX_IMAGES}.`)
      const found = []
      for (const name of names) {
        try {
          found.push(await findOne(name, moved))
        } catch (cause) {
          if (!isInputError(cause)) throw cause
          const short = name.length > 120 ? `${name.slice(0, 40)}…` : name
          throw new InputError(`The image "${short}" is ${cause.message}.`, { cause })
        }
      }
      return found
    },
  }
}

export const seedImages = (
  names: readonly string[],
  found: readonly (FoundImage | null)[],
): Pick<SeedRecord, 'images' | 'missingImages'> => ({
  images: found.flatMap((image) => image?.stored ?? []),
  missingImages: names.filter((_, index) => !found[index]),
})
