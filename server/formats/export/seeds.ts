import { OWN_VERSION, SEEDS_FORMAT } from '../own-files'
import type { SeedExporter } from './exporter'

const FILE = 'seeds.jsonl'

export const seeds: SeedExporter = {
  name: 'seeds',
  description: 'The seeds with their supplied answers, as JSON Lines and images',
  takes: 'seeds',
  files: [FILE],
  write: (rows, folder) =>
    folder.writeLines(FILE, rows, async (seed) => ({
      format: SEEDS_FORMAT,
      version: OWN_VERSION,
      ...seed,
      images: await folder.addImages(seed.images),
    })),
}
