import { LRUCache } from 'lru-cache'
import { mapAhead } from '@/server/formats/ahead'
import type { ExportImage } from '@/server/formats/records'
import { imageFormatSchema } from '@/server/images/normalise'
import type { Workbench } from '@/server/workbench'

/** What the readers of one export share. */
export interface ExportScope {
  wb: Workbench
  datasetId: number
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

/** Pages through rows by id, in short queries, and loads each one's images. */
export async function* withPictures<Row extends { id: number }>(
  { wb, note }: ExportScope,
  pageAfter: (id: number) => Promise<Row[]>,
  seedOf: (row: Row) => Pictured,
): AsyncGenerator<[Row, Pictures]> {
  async function* rows() {
    for (let page = await pageAfter(0); page.length > 0; page = await pageAfter(page.at(-1)!.id)) {
      const hashes = new Set(page.flatMap((row) => seedOf(row).images))
      const assets = await wb.db.asset.findMany({
        where: { hash: { in: [...hashes] } },
        select: { hash: true, format: true },
      })
      const formats = new Map(assets.map(({ hash, format }) => [hash, format]))
      for (const row of page) yield { row, formats }
    }
  }

  const recent = new LRUCache<string, Uint8Array>({
    maxSize: 2 ** 25,
    sizeCalculation: (bytes) => bytes.length || 1,
    ignoreFetchAbort: true,
    fetchMethod: (hash) => wb.images.get(hash),
  })

  yield* mapAhead(rows(), async ({ row, formats }): Promise<[Row, Pictures]> => {
    const seed = seedOf(row)
    const pictures: Pictures = { images: [], missingImages: [...seed.missingImages] }
    for (const hash of seed.images) {
      const bytes = await recent.fetch(hash).catch(() => undefined)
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
