import { randomUUID } from 'node:crypto'
import { createWriteStream, existsSync } from 'node:fs'
import { mkdir, realpath, rename, rm, stat } from 'node:fs/promises'
import path from 'node:path'
import { pipeline } from 'node:stream/promises'
import { EnvHttpProxyAgent, fetch, type Dispatcher } from 'undici'
import { z } from 'zod'
import { Fault, InputError, messageOf } from '@/core/errors'
import { isInside } from '../images'
import { TABLE_FILE } from '../tables/open-table'
import { joinShards, type Errand, type Origin } from './origin'

export interface Hub {
  endpoint?: string
  token?: string
}

const HUB_NAME =
  /^(?:hf:(?:\/\/datasets\/)?|https:\/\/huggingface\.co\/datasets\/)(\w[\w.-]*\/\w[\w.-]*)(?:@([\w./-]+))?\/?$/i
const MAX_FILES = 1_000_000
const NOT_DATA = /(?:^|\/)(?:\.|dataset_infos?\.json$|dataset_dict\.json$|state\.json$)/

const aboutSchema = z.object({
  sha: z.string().regex(/^\w+$/),
  cardData: z.object({ license: z.string().or(z.array(z.string())).nullish() }).nullish(),
})
const treeSchema = z.array(
  z.object({ type: z.string(), path: z.string(), size: z.number().optional() }),
)

let dispatcher: Dispatcher | undefined

function hubClient(
  name: string,
  { endpoint = 'https://huggingface.co', token }: Hub,
  errand: Errand,
) {
  if (!/^https?:\/\//.test(endpoint) || !URL.canParse(endpoint))
    throw new InputError('HF_ENDPOINT must be an address that starts with https:// or http://.')
  const base = endpoint.replace(/\/+$/, '')
  return async (place: string) => {
    const url = new URL(place.startsWith('/') ? base + place : place)
    // On a redirect to another host, fetch drops the token too.
    const isOwn = token && url.origin === new URL(base).origin
    const response = await fetch(url, {
      headers: isOwn ? { authorization: `Bearer ${token}` } : {},
      signal: errand.signal,
      dispatcher: (dispatcher ??= new EnvHttpProxyAgent()),
    }).catch((cause: Error) => {
      errand.signal?.throwIfAborted()
      throw new Fault(`${url.host} cannot be reached (${messageOf(cause.cause ?? cause)}).`, {
        cause,
      })
    })
    if (response.ok) return response
    await response.body?.cancel()
    if (![401, 403, 404].includes(response.status))
      throw new Fault(`${url.host} answered ${response.status} for ${name}. Import again later.`)
    throw new InputError(
      `The Hub has no dataset ${name} that you may read (${response.status}). For a private or gated one, accept its terms and set HF_TOKEN.`,
    )
  }
}

/** A dataset on the Hugging Face Hub, at one commit. Its files are downloaded as they are needed. */
export async function hubOrigin(given: string, hub: Hub, errand: Errand): Promise<Origin> {
  const [, name, revision = 'main'] = HUB_NAME.exec(given) ?? []
  if (!name) throw new InputError('Write a Hub dataset as hf:owner/name or hf:owner/name@revision.')
  const get = hubClient(name, hub, errand)
  async function json<Schema extends z.ZodType>(place: string, schema: Schema) {
    const response = await get(place)
    const { data } = schema.safeParse(await response.json().catch(() => null))
    if (!data) throw new Fault(`The reply about ${name} is not the Hub's. Check HF_ENDPOINT.`)
    return { data, next: /<([^>]+)>;\s*rel="next"/.exec(response.headers.get('link') ?? '')?.[1] }
  }

  const api = `/api/datasets/${name}`
  const { data: about } = await json(`${api}/revision/${encodeURIComponent(revision)}`, aboutSchema)
  const folder = path.join(await errand.scratch(), about.sha)
  await mkdir(folder, { recursive: true })
  const root = await realpath(folder)

  const listed = new Map<string, z.infer<typeof treeSchema>[number]>()
  let entries = 0
  for (let page: string | undefined = `${api}/tree/${about.sha}?recursive=true`; page;) {
    errand.onStep?.(`Listing the files of ${name}`)
    const { data, next }: { data: z.infer<typeof treeSchema>; next?: string } = await json(
      page,
      treeSchema,
    )
    for (const entry of data) {
      const file = path.join(root, entry.path)
      if (entry.type === 'file' && isInside(root, file)) listed.set(file, entry)
    }
    if ((entries += data.length) > MAX_FILES)
      throw new InputError(
        `${name} has more than the limit of ${MAX_FILES.toLocaleString('en')} files.`,
      )
    page = data.length > 0 ? next : undefined
  }

  async function download(file: string, { path: inRepo, size }: { path: string; size?: number }) {
    const place = inRepo.split('/').map(encodeURIComponent).join('/')
    const response = await get(`/datasets/${name}/resolve/${about.sha}/${place}`)
    async function* counted() {
      let bytes = 0
      for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
        bytes += chunk.length
        if (TABLE_FILE.test(file))
          errand.onStep?.(`Downloading ${inRepo}: ${Math.round(bytes / 1e6)} MB`)
        yield chunk
      }
    }
    const partial = `${file}.${randomUUID()}`
    try {
      await mkdir(path.dirname(file), { recursive: true })
      await pipeline(counted, createWriteStream(partial))
      if (size !== undefined && (await stat(partial)).size !== size) throw new Error('cut short')
      await rename(partial, file)
    } catch (cause) {
      await rm(partial, { force: true })
      errand.signal?.throwIfAborted()
      throw new Fault(`${inRepo} did not arrive whole (${messageOf(cause)}). Import again.`, {
        cause,
      })
    }
  }

  const coming = new Map<string, Promise<void>>()
  const tables = [...listed].filter(([, { path }]) => TABLE_FILE.test(path) && !NOT_DATA.test(path))
  return {
    root,
    licence: [about.cardData?.license ?? []].flat().join(', ') || undefined,
    candidates: joinShards(
      tables
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .map(([file, { path: name }]) => ({
          name,
          format: path.extname(name).slice(1),
          files: [file],
        })),
    ),
    async bring(file) {
      const entry = listed.get(file)
      if (!entry || existsSync(file)) return
      if (!coming.has(file))
        coming.set(
          file,
          download(file, entry).finally(() => coming.delete(file)),
        )
      await coming.get(file)
    },
    drop: (file) => rm(file, { force: true }),
  }
}
