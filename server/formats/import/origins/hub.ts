import { existsSync } from 'node:fs'
import { mkdir, realpath, rm } from 'node:fs/promises'
import path from 'node:path'
import { unescape } from 'node:querystring'
import { z } from 'zod'
import { InputError } from '@/core/errors'
import { isInside } from '../images'
import { TABLE_FILE } from '../tables/open-table'
import { cardSchema, licenceOf, splitsOf } from './hub-card'
import { hubClient, type Hub } from './hub-client'
import { joinShards, type Errand, type Origin } from './origin'

export type { Hub }

const NAME = String.raw`(?<name>\w[\w.-]*/\w[\w.-]*)`
const SPELLINGS = [
  String.raw`(?:hf:(?://datasets/)?|https://huggingface\.co/datasets/)${NAME}(?:@(?<revision>[\w./%-]+?))?`,
  // As copied from the browser.
  String.raw`https://huggingface\.co/datasets/${NAME}/(?:viewer(?:/.*)?|(?:tree|blob|resolve)/(?<revision>[^/]+)(?:/(?<under>.+?))?)`,
].map((spelling) => new RegExp(`^${spelling}/?$`, 'i'))

const MAX_FILES = 1_000_000
const NOT_DATA = /(?:^|\/)(?:\.|__\w+\/|(?:dataset_infos?|dataset_dict|state|config)\.json$)/

const aboutSchema = z.object({
  sha: z.string().regex(/^\w+$/),
  cardData: cardSchema.catch(cardSchema.parse({})),
})
const treeSchema = z.array(
  z.object({ type: z.string(), path: z.string(), size: z.number().optional() }),
)
type Entry = z.infer<typeof treeSchema>[number]

function addressOf(given: string) {
  const bare = given.replace(/[?#].*/, '')
  const found = SPELLINGS.map((spelling) => spelling.exec(bare)).find(Boolean)
  const { name, revision = 'main', under = '' } = found?.groups ?? {}
  if (!name) throw new InputError('Write a Hub dataset as hf:owner/name or hf:owner/name@revision.')
  return { name, revision: unescape(revision), under: unescape(under) }
}

/** A dataset on the Hugging Face Hub, at one commit. Its files are downloaded as they are needed. */
export async function hubOrigin(given: string, hub: Hub, errand: Errand): Promise<Origin> {
  const { name, revision, under } = addressOf(given)
  const { json, download } = hubClient(name, hub, errand)
  const api = `/api/datasets/${name}`
  const { data: about } = await json(`${api}/revision/${encodeURIComponent(revision)}`, aboutSchema)
  const folder = path.join(await errand.scratch(), about.sha)
  await mkdir(folder, { recursive: true })
  const root = await realpath(folder)

  const listed = new Map<string, Entry>()
  let entries = 0
  for (let page: string | undefined = `${api}/tree/${about.sha}?recursive=true`; page;) {
    errand.onStep?.(`Listing the files of ${name}`)
    const { data, next }: { data: Entry[]; next?: string } = await json(page, treeSchema)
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

  function fetchFile(file: string, { path: inRepo, size }: Entry) {
    const place = inRepo.split('/').map(encodeURIComponent).join('/')
    const onBytes = (bytes: number) =>
      TABLE_FILE.test(file) &&
      errand.onStep?.(`Downloading ${inRepo}: ${Math.round(bytes / 1e6)} MB`)
    return download(`/datasets/${name}/resolve/${about.sha}/${place}`, file, { size, onBytes })
  }

  const isWanted = (inRepo: string) => !under || `${inRepo}/`.startsWith(`${under}/`)
  const tables = joinShards(
    [...listed]
      .filter(([, { path }]) => TABLE_FILE.test(path) && !NOT_DATA.test(path) && isWanted(path))
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([file, { path: name }]) => ({
        name,
        format: path.extname(name).slice(1),
        files: [file],
      })),
  )
  const coming = new Map<string, Promise<void>>()
  return {
    root,
    licence: licenceOf(about.cardData),
    candidates: [...splitsOf(about.cardData, tables, (file) => listed.get(file)!.path), ...tables],
    async bring(file) {
      const entry = listed.get(file)
      if (!entry || existsSync(file)) return
      if (!coming.has(file))
        coming.set(
          file,
          fetchFile(file, entry).finally(() => coming.delete(file)),
        )
      await coming.get(file)
    },
    drop: (file) => rm(file, { force: true }),
  }
}
