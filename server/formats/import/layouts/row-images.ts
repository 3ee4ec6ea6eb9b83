import { isInputError } from '@/core/errors'
import { imagesCell } from '../cells'
import type { Columns } from '../columns'
import { isEmbedded, UNNAMED_IMAGE } from '../image-names'
import type { Source } from '../importer'
import type { FoundImage } from '../keep-image'
import { ifSound } from '../tables/table'
import { splitRow } from './split-row'

export interface RowImages {
  names: string[]
  found: (FoundImage | null)[]
}

const EXTENSIONS = ['png', 'jpg', 'jpeg', 'webp']
/** No path: it has neither a folder nor an extension. */
const isReference = (name: string) => name.length <= 64 && !/[./\\]/.test(name)

/** Finds a row's images: those that it names, those of the row that it names, or one named by its id. */
export function rowImageFinder(source: Source, columns: Columns) {
  const { images, head, note } = source
  const idAndNames = (parse: () => (typeof head)[number]) =>
    ifSound(() => {
      const { cells } = splitRow(parse(), columns)
      return { id: `${cells.sourceId as string}`, names: imagesCell(cells.images) }
    }) ?? { id: '', names: [] }
  const named = head.flatMap((row) => idAndNames(() => row).names)
  const mayRefer = named.some(isEmbedded)

  /** VLMEvalKit embeds an image once, and later or earlier rows give that row's index. */
  async function loadShared() {
    const shared = new Map<string, (FoundImage | null)[]>()
    for await (const { parse } of source.rows())
      for (const name of idAndNames(parse).names) if (isReference(name)) shared.set(name, [])
    for await (const { parse } of source.rows()) {
      const { id, names } = idAndNames(parse)
      if (shared.get(id)?.length === 0 && names.every(isEmbedded))
        shared.set(
          id,
          await images
            .find(names)
            .catch((error) => (isInputError(error) ? [] : Promise.reject(error))),
        )
    }
    return shared
  }
  let shared: ReturnType<typeof loadShared> | undefined

  async function byId(id: string): Promise<RowImages | undefined> {
    for (const extension of EXTENSIONS) {
      const names = [`${id}.${extension}`]
      const found = await images.find(names)
      if (!found[0]) continue
      note(`No column names the images, so each row has the file that is named by its id.`)
      return { names, found }
    }
  }

  return async (names: string[], id: string | null): Promise<RowImages> => {
    if (names.length === 0) {
      const own = id && named.length === 0 && columns.images.length > 0 && (await byId(id))
      return own || { names: [UNNAMED_IMAGE], found: [null] }
    }
    if (mayRefer && names.length === 1 && isReference(names[0]!)) {
      const found = (await (shared ??= loadShared())).get(names[0]!) ?? []
      if (found.length > 0) return { names: found.map(() => names[0]!), found }
    }
    return { names, found: await images.find(names) }
  }
}
