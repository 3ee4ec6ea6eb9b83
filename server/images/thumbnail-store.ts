import { createHash } from 'node:crypto'
import sharp from 'sharp'
import { Fault } from '@/core/errors'
import { normalise } from './normalise'
import type { ImageStore } from './store'

const SIDE = 320

/** For a preview: it takes images as the real store does, and keeps only a small copy in memory. */
export function thumbnailStore(): ImageStore & { thumbnailOf(hash: string): string | undefined } {
  const thumbnails = new Map<string, string>()
  return {
    async put(source) {
      const { bytes, ...shape } = await normalise(source)
      const hash = createHash('sha256').update(bytes).digest('hex')
      const small = await sharp(bytes, { failOn: 'error' })
        .resize(SIDE, SIDE, { fit: 'inside', withoutEnlargement: true })
        .webp({ effort: 0 })
        .toBuffer()
      thumbnails.set(hash, `data:image/webp;base64,${small.toString('base64')}`)
      return { hash, ...shape }
    },
    get: () => Promise.reject(new Fault('A preview keeps no images.')),
    thumbnailOf: (hash) => thumbnails.get(hash),
  }
}
