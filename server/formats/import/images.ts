import { readFile, realpath, stat } from 'node:fs/promises'
import path from 'node:path'
import { LRUCache } from 'lru-cache'
import { InputError, isInputError, messageOf } from '@/core/errors'
import type { ImageStore } from '@/server/images/store'
import type { SeedRecord } from '../records'
import { keepImage, type FoundImage } from './keep-image'
import { inMegabytes, MAX_IMAGE_BYTES, MAX_IMAGES } from './limits'

export interface ImageFinder {
  /**
   * Gives null for each image that the source does not hold, and throws an InputError for one that
   * is there but cannot be used. With `moved`, any end of a path may match, down to the file name.
   */
  find(names: readonly string[], options?: { moved?: boolean }): Promise<(FoundImage | null)[]>
}

/** Stands in `missingImages` for the image of a row that names none. */
export const UNNAMED_IMAGE = '(none named)'

const MAX_NAME_LENGTH = 4096
const MAX_PATH_ENDS = 16
const DATA_URI = /^data:[^,]{0,200};base64,/i

export const isDataUri = (name: string): boolean => DATA_URI.test(name)
export const isUrl = (name: string): boolean => /^(?!file:)[a-z][a-z\d+.-]+:\/\//i.test(name)

export function isInside(folder: string, file: string): boolean {
  const way = path.relative(folder, file)
  return way.split(path.sep)[0] !== '..' && !path.isAbsolute(way)
}

/** Where a named image may be, likeliest first. */
function* places(name: string, bases: readonly string[], moved: boolean): Generator<string> {
  const written = name.replace(/^file:\/\//i, '').replaceAll('\\', '/')
  for (const base of bases) yield path.resolve(base, written)
  const absolute = path.win32.isAbsolute(written)
  if (!absolute) for (const base of bases) yield path.resolve(base, 'images', written)
  if (!absolute && !moved) return
  // A path from another machine. File names repeat across folders, so the name alone is not enough.
  const parts = written.split('/').filter(Boolean).slice(-MAX_PATH_ENDS)
  for (let length = parts.length; length >= (moved ? 1 : 2); length--)
    for (const base of bases) yield path.join(base, ...parts.slice(-length))
}

/**
 * Reads images from inside `root` alone. Relative paths start at `folder`, or at any folder between
 * that and `root`. Both must be real paths.
 */
export function imageFinder(root: string, folder: string, store: ImageStore): ImageFinder {
  const bases = [folder]
  for (let base = folder; base !== root;) bases.push((base = path.dirname(base)))

  // Datasets ask many questions of one image, usually in a row.
  const recent = new LRUCache<string, Promise<FoundImage | null>>({ max: 10_000 })

  async function fromFile(name: string, moved: boolean): Promise<FoundImage | null> {
    for (const place of places(name, bases, moved)) {
      const file = await realpath(place).catch(() => null)
      if (!file || !isInside(root, file)) continue
      const about = await stat(file)
      if (!about.isFile()) continue
      if (about.size > MAX_IMAGE_BYTES)
        throw new InputError(`larger than the limit of ${inMegabytes(MAX_IMAGE_BYTES)}`)
      const bytes = await readFile(file).catch((cause: unknown) => {
        throw new InputError(`not readable (${messageOf(cause)})`, { cause })
      })
      return keepImage(store, bytes)
    }
    return null
  }

  async function findOne(name: string, moved: boolean): Promise<FoundImage | null> {
    const header = DATA_URI.exec(name)?.[0]
    if (header) return keepImage(store, Buffer.from(name.slice(header.length), 'base64'))
    if (name.length > MAX_NAME_LENGTH) throw new InputError('neither a path nor a base64 data: URI')
    if (isUrl(name)) return null
    const found = recent.get(name) ?? fromFile(name, moved)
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
