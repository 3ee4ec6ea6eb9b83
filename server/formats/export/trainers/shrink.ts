import { LRUCache } from 'lru-cache'
import sharp from 'sharp'
import type { TrainingRecord } from '../exporter'

async function shrunk(bytes: Uint8Array, mostPixels: number): Promise<Uint8Array> {
  const image = sharp(bytes)
  const { width, height, format } = await image.metadata()
  const scale = Math.sqrt(mostPixels / (width * height))
  if (scale >= 1) return bytes
  const size = (side: number) => Math.max(1, Math.floor(side * scale))
  image.resize(size(width), size(height), { fit: 'fill' })
  return (format === 'png' ? image.png() : image.toFormat(format, { quality: 95 })).toBuffer()
}

/** For a trainer that has no setting for an image's size, and drops the rows that are too long. */
export function shrinker(mostPixels: number): (record: TrainingRecord) => Promise<TrainingRecord> {
  const recent = new LRUCache<string, Uint8Array, Uint8Array>({
    maxSize: 2 ** 25,
    sizeCalculation: (bytes) => bytes.length,
    ignoreFetchAbort: true,
    fetchMethod: (_hash, _stale, { context }) => shrunk(context, mostPixels),
  })
  return async (record) => {
    // Its label is a box in the image's own pixels.
    if (record.contract.kind === 'region') return record
    const images = []
    for (const image of record.images) {
      const bytes = image.bytes && (await recent.forceFetch(image.hash, { context: image.bytes }))
      images.push({ ...image, bytes })
    }
    return { ...record, images }
  }
}
