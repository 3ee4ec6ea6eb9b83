import { setImmediate } from 'node:timers/promises'
import { LRUCache } from 'lru-cache'
import { mapAhead, oneAhead } from '@/server/formats/ahead'
import type { ExportImage } from '@/server/formats/records'
import { nullIfMissing } from '@/server/images/errors'
import { imageFormatSchema } from '@/server/images/normalise'
import type { Workbench } from '@/server/workbench'

/** What the readers of one export share. */
export interface ExportScope {
  wb: Workbench
  datasetId: number
  /** The next ids that are selected, in order. Absent where the whole dataset is. */
  selectedAfter?(id: number): Promise<number[]>
  leaveOut(reason: string, count?: number): void
  note(note: string): void
}

interface Pictured {
  images: string[]
  missingImages: string[]
}

export interface Pictures {
  images: ExportImage[]
  /** The seed's own, and those that are gone from the data folder. */
  missingImages: string[]
}

type PageAfter<Row> = (id: number) => Promise<Row[]>

/** Reads no page that lies wholly between two selected rows. */
async function* selectedPages<Row extends { id: number }>(
  { selectedAfter }: ExportScope,
  pageAfter: PageAfter<Row>,
): AsyncGenerator<Row[]> {
  for (let after = 0; ;) {
    const selected = await selectedAfter?.(after)
    if (selected?.length === 0) return
    const page = await pageAfter(selected ? selected[0]! - 1 : after)
    if (page.length === 0) return
    after = Math.min(page.at(-1)!.id, selected?.at(-1) ?? Infinity)
    const ids = selected && new Set(selected)
    yield page.filter(({ id }) => ids?.has(id) ?? true)
  }
}

/** Reads images, and keeps the latest few: a seed's samples come one after another. */
export function imageReader({ images }: Workbench): (hash: string) => Promise<Uint8Array> {
  const recent = new LRUCache<string, Uint8Array>({
    maxSize: 2 ** 25,
    sizeCalculation: (bytes) => bytes.length || 1,
    ignoreFetchAbort: true,
    fetchMethod: (hash) => images.get(hash),
  })
  return (hash) => recent.forceFetch(hash)
}

/** Pages through the selected rows by id, in short queries, and loads each one's images. */
export async function* withPictures<Row extends { id: number }>(
  scope: ExportScope,
  pageAfter: PageAfter<Row>,
  seedOf: (row: Row) => Pictured,
): AsyncGenerator<[Row, Pictures]> {
  const { wb, note } = scope
  async function* pages() {
    for await (const page of selectedPages(scope, pageAfter)) {
      const hashes = new Set(page.flatMap((row) => seedOf(row).images))
      const assets = await wb.db.asset.findMany({
        where: { hash: { in: [...hashes] } },
        select: { hash: true, format: true },
      })
      yield { page, formats: new Map(assets.map(({ hash, format }) => [hash, format])) }
    }
  }
  async function* rows() {
    for await (const { page, formats } of oneAhead(pages())) {
      for (const [place, row] of page.entries()) {
        // Lets the database's replies in, and the app's other requests.
        if (place % 16 === 0) await setImmediate()
        yield { row, formats }
      }
    }
  }

  const read = imageReader(wb)
  yield* mapAhead(rows(), async ({ row, formats }): Promise<[Row, Pictures]> => {
    const seed = seedOf(row)
    const pictures: Pictures = { images: [], missingImages: [...seed.missingImages] }
    for (const hash of seed.images) {
      const bytes = await read(hash).catch(nullIfMissing)
      const format = imageFormatSchema.safeParse(formats.get(hash)).data
      if (bytes && format) pictures.images.push({ hash, format, bytes })
      else {
        pictures.missingImages.push(hash)
        note('Some images cannot be read from the data folder. Import their source again.')
      }
    }
    return [row, pictures]
  })
}
