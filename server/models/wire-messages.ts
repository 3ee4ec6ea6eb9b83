import { LRUCache } from 'lru-cache'
import type { ChatCompletionContentPart, ChatCompletionMessageParam } from 'openai/resources'
import sharp from 'sharp'
import type { Message, Part } from '@/core/trace/model'
import { cropImage } from '@/server/images/crop'
import type { ImageStore } from '@/server/images/store'

/** Endpoints shrink or refuse anything larger. Regions are relative, and crops keep full detail. */
const MAX_SIDE = 2048

async function dataUrl(bytes: Buffer): Promise<string> {
  const image = sharp(bytes, { failOn: 'error' })
  const { width, height, format } = await image.metadata()
  const sent =
    Math.max(width, height) > MAX_SIDE
      ? await image.resize(MAX_SIDE, MAX_SIDE, { fit: 'inside' }).toBuffer()
      : bytes
  return `data:image/${format};base64,${sent.toString('base64')}`
}

/** Turns messages that name images by hash into ones that carry them. */
export function messageEncoder(
  images: ImageStore,
): (message: Message) => Promise<ChatCompletionMessageParam> {
  // Every call on a sample sends the same images.
  const urls = new LRUCache<string, string>({
    maxSize: 64_000_000,
    sizeCalculation: (url) => url.length,
    ignoreFetchAbort: true,
    fetchMethod: async (hash) => dataUrl(await images.get(hash)),
  })

  async function encodePart(part: Part): Promise<ChatCompletionContentPart> {
    if (part.type === 'text') return part
    const url =
      part.type === 'image'
        ? await urls.forceFetch(part.image)
        : await dataUrl(await cropImage(await images.get(part.region.image), part.region))
    return { type: 'image_url', image_url: { url } }
  }

  return async ({ role, parts }) =>
    // Text-only servers and some chat templates take nothing but a string.
    role === 'user' && parts.some(({ type }) => type !== 'text')
      ? { role, content: await Promise.all(parts.map(encodePart)) }
      : { role, content: parts.map((part) => (part.type === 'text' ? part.text : '')).join('\n') }
}
