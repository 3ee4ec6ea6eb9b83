import { createHash, randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { Fault } from '@/core/errors'
import { imageHashSchema, type ImageRef } from '@/core/trace/region'
import { normalise, type ImageFormat } from './normalise'

export interface StoredImage extends ImageRef {
  format: ImageFormat
}

export interface ImageStore {
  /** Throws an InputError when the bytes are no image, or too large a one. */
  put(bytes: Uint8Array): Promise<StoredImage>
  /** Throws a Fault when the image is gone. */
  get(hash: string): Promise<Buffer>
}

/** Keeps each image once, under the hash of its bytes. */
export function folderImageStore(folder: string): ImageStore {
  const fileOf = (hash: string) => path.join(folder, imageHashSchema.parse(hash).slice(0, 2), hash)
  return {
    async put(source) {
      const { bytes, ...shape } = await normalise(source)
      const hash = createHash('sha256').update(bytes).digest('hex')
      const file = fileOf(hash)
      if (!existsSync(file)) {
        const partial = `${file}.${randomUUID()}`
        await mkdir(path.dirname(file), { recursive: true })
        await writeFile(partial, bytes, { flush: true })
        await rename(partial, file)
      }
      return { hash, ...shape }
    },
    get: (hash) =>
      readFile(fileOf(hash)).catch((cause: unknown) => {
        throw new Fault(`Image ${hash.slice(0, 12)} cannot be read from the data folder.`, {
          cause,
        })
      }),
  }
}
