import { writeFile } from 'node:fs/promises'
import { cardOf } from '@/core/release/card'
import type { TrainingExporter } from './exporter'
import { listingPointers, POINTERS_FILE } from './pointers'

const FILE = 'rows.jsonl'
const CARD = 'README.md'

export const rows: TrainingExporter = {
  name: 'rows',
  description: 'The rows as a release freezes them, with evidence and reviews',
  takes: 'training',
  stages: [],
  files: [FILE, CARD, POINTERS_FILE],
  async write(records, folder, { about }) {
    await folder.writeLines(FILE, listingPointers(records, folder), async (row) => {
      await folder.addImages(row.images)
      return { ...row, images: row.images.map(({ bytes, ...image }) => image) }
    })
    await writeFile(folder.pathOf(CARD), cardOf(about))
  },
}
