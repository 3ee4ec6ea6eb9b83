import { LRUCache } from 'lru-cache'
import type { ChatCompletionContentPart, ChatCompletionMessageParam } from 'openai/resources'
import sharp from 'sharp'
import type { Message, Part } from '@/core/trace/model'
import { cropImage } from '@/server/images/crop'
import type { ImageStore } from '@/server/images/store'

/** Endpoints shrink or refuse anything larger. Regions are relative, and crops keep full detail. */
const MAX_SIDE = 2048
/** A PNG above this is a photograph, and a few of those would pass an endpoint's limit on a request. */
const MAX_PNG_BYTES = 2_000_000

const urlOf = (format: string, bytes: Buffer) =>
  `data:image/${format};base64,${bytes.toString('base64')}`

async function dataUrl(bytes: Buffer): Promise<string> {
  const image = sharp(bytes, { failOn: 'error' })
  const { width, height, format } = await image.metadata()
  // llama.cpp and LM Studio read no WebP, and may answer as if there were no image.
  const staysPng = format === 'png' && bytes.length <= MAX_PNG_BYTES
  if (Math.max(width, height) <= MAX_SIDE && (staysPng || format === 'jpeg')) {
    return urlOf(format, bytes)
  }
  image.resize(MAX_SIDE, MAX_SIDE, { fit: 'inside', withoutEnlargement: true })
  return staysPng
    ? urlOf('png', await image.toBuffer())
    : urlOf('jpeg', await image.jpeg({ quality: 92, chromaSubsampling: '4:4:4' }).toBuffer())
}

type Picture = Exclude<Part, { type: 'text' }>

/** Turns messages that name images by hash into ones that carry them. */
export function messageEncoder(
  images: ImageStore,
): (message: Message) => Promise<ChatCompletionMessageParam> {
  // Every call on a sample sends the same images, and every turn the crops of those before it.
  const urls = new LRUCache<string, string, { part: Picture }>({
    maxSize: 64_000_000,
    sizeCalculation: (url) => url.length,
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context: { part } }) =>
      dataUrl(
        part.type === 'image'
          ? await images.get(part.image)
          : await cropImage(await images.get(part.region.image), part.region),
      ),
  })

  async function encodePart(part: Part): Promise<ChatCompletionContentPart> {
    if (part.type === 'text') return part
    const url = await urls.forceFetch(JSON.stringify(part), { context: { part } })
    return { type: 'image_url', image_url: { url } }
  }

  return async ({ role, parts }) =>
    // Text-only servers and some chat templates take nothing but a string.
    role === 'user' && parts.some(({ type }) => type !== 'text')
      ? { role, content: await Promise.all(parts.map(encodePart)) }
      : { role, content: parts.map((part) => (part.type === 'text' ? part.text : '')).join('\n') }
}
