import { createHash } from 'node:crypto'
import sharp from 'sharp'
import { imageFormatSchema } from '@/server/images/normalise'
import type { ImageStore, StoredImage } from '@/server/images/store'

export interface FoundImage {
  stored: StoredImage
  /** The EXIF orientation of the source's file, which the store has applied. */
  orientation: number
}

/** Decoding an image is most of an import's work, so one that the store has is only measured. */
export async function keepImage(store: ImageStore, bytes: Uint8Array): Promise<FoundImage> {
  const hash = createHash('sha256').update(bytes).digest('hex')
  const header = () => sharp(bytes).metadata()
  if (await store.get(hash).catch(() => null)) {
    const { width, height, format } = await header()
    return {
      stored: { hash, width, height, format: imageFormatSchema.parse(format) },
      orientation: 1,
    }
  }
  const stored = await store.put(bytes)
  return { stored, orientation: stored.hash === hash ? 1 : ((await header()).orientation ?? 1) }
}
