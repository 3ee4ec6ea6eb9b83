import { createHash } from 'node:crypto'
import { imageHashSchema, type ImageRef } from '@/core/trace/region'
import { MissingImage } from './errors'
import type { Files } from './files'
import { folderFiles } from './folder'
import { normalise, type ImageFormat } from './normalise'

export interface StoredImage extends ImageRef {
  format: ImageFormat
}

/** Both calls throw a StoreUnavailable while the folder or bucket cannot be used. */
export interface ImageStore {
  /** Throws an InputError when the bytes are no image, or too large a one. */
  put(bytes: Uint8Array): Promise<StoredImage>
  /** Throws a MissingImage when the image is gone. */
  get(hash: string): Promise<Buffer>
}

export interface LastingImageStore extends ImageStore {
  /** Stores bytes that `put` once gave, exactly as they are. Gives their hash. */
  keep(bytes: Uint8Array): Promise<string>
}

/** An image's name in a folder, a bucket or a backup. */
export const imageName = (hash: string): string =>
  `${imageHashSchema.parse(hash).slice(0, 2)}/${hash}`

/** Keeps each image once, under the hash of its bytes. */
export function imageStore(files: Files): LastingImageStore {
  async function keep(bytes: Uint8Array): Promise<string> {
    const hash = createHash('sha256').update(bytes).digest('hex')
    if (!(await files.has(imageName(hash)))) await files.write(imageName(hash), bytes)
    return hash
  }
  return {
    keep,
    async put(source) {
      const { bytes, ...shape } = await normalise(source)
      return { hash: await keep(bytes), ...shape }
    },
    async get(hash) {
      const bytes = await files.read(imageName(hash))
      if (bytes) return bytes
      throw new MissingImage(`Image ${hash.slice(0, 12)} cannot be read: it is not in the store.`)
    },
  }
}

export const folderImageStore = (folder: string): LastingImageStore =>
  imageStore(folderFiles(folder))
