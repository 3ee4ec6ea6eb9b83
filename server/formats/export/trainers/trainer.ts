import { writeFile } from 'node:fs/promises'
import { cardOf } from '@/core/release/card'
import { splitSchema, type Split, type Stage } from '@/core/release/row'
import { mapAhead } from '../../ahead'
import type { TrainingContext, TrainingExporter, TrainingRecord } from '../exporter'
import { parquetSink, type Columns } from '../parquet'
import { listingPointers, POINTERS_FILE } from '../pointers'
import { lineSink, type Sink } from '../sink'
import { REWARD_URL } from './reward-file'
import { setupOf, type Setup } from './setup'
import { shrinker } from './shrink'

/** One trainer's files for one stage. */
export interface Recipe {
  /** Parquet with the images inside has columns. JSON Lines, with the images beside it, has none. */
  columns?: Columns
  /** `index` counts within the row's split. */
  row(record: TrainingRecord, index: number): Record<string, unknown>
  /** Starter files by name. One is the trainer's `train-<name>.sh`. */
  starters: Record<string, (setup: Setup) => string>
}

export interface Trainer {
  name: string
  description: string
  /** The first is the default. */
  recipes: Partial<Record<Stage, Recipe>>
  /** Set where its script cannot limit an image's size. Its recipes must embed their images. */
  mostPixels?: number
}

const CARD = 'README.md'

const dataFile = ({ columns }: Recipe, split: Split) => `${split}.${columns ? 'parquet' : 'jsonl'}`

/** Tells `datasets` and the Hub which files are rows. */
const frontMatter = ({ train, validation }: Setup) =>
  [
    '---\nconfigs:\n  - config_name: default\n    data_files:',
    `      - split: train\n        path: ${train}`,
    ...(validation ? [`      - split: validation\n        path: ${validation}`] : []),
    '---\n\n',
  ].join('\n')

function usage(name: string, stage: Stage): string[] {
  const server = [
    'verievol reward-server --port 8650 &',
    `export ${REWARD_URL}=http://127.0.0.1:8650`,
  ]
  return [
    '## Training',
    `These files hold the ${stage.toUpperCase()} rows for ${name}. The starter settings follow appendix A of the VeriEvol paper (arXiv:2606.23543), with a smaller batch where the rows would not fill one. Arguments to the script override them.`,
    ['```sh', ...(stage === 'rl' ? server : []), `sh train-${name}.sh`, '```'].join('\n'),
  ]
}

export function exporterFor({ name, description, recipes, mostPixels }: Trainer): TrainingExporter {
  const stages = Object.keys(recipes) as Stage[]
  const files = Object.values(recipes).flatMap((recipe) => [
    ...splitSchema.options.map((split) => dataFile(recipe, split)),
    ...Object.keys(recipe.starters),
  ])
  return {
    name,
    description,
    takes: 'training',
    stages,
    files: [...new Set(files), CARD, POINTERS_FILE],
    async write(records, folder, { about, stage = stages[0]! }: TrainingContext) {
      const recipe = recipes[stage]!
      const counts = about.summary.stages[stage].rows
      const setup = setupOf(about.dataset, stage, counts, (split) => dataFile(recipe, split))
      const open = (file: string) =>
        recipe.columns
          ? parquetSink(folder.pathOf(file), recipe.columns)
          : lineSink(folder.pathOf(file))
      // Loaders refuse a split without rows, so an empty validation set has no file.
      const sinks: Partial<Record<Split, Sink>> = { train: open(setup.train) }
      if (setup.validation) sinks.validation = open(setup.validation)

      const written = { train: 0, validation: 0 }
      const shrink = mostPixels && shrinker(mostPixels)
      const pictured = mapAhead(listingPointers(records, folder), async (record) => {
        if (!recipe.columns) await folder.addImages(record.images)
        return shrink ? shrink(record) : record
      })
      for await (const record of pictured) {
        const weight = record.images.reduce((sum, { bytes }) => sum + (bytes?.length ?? 0), 0)
        await sinks[record.split]!.add(recipe.row(record, written[record.split]++), weight)
      }
      for (const sink of Object.values(sinks)) await sink.finish()

      for (const [file, text] of Object.entries(recipe.starters))
        await writeFile(folder.pathOf(file), text(setup))
      await writeFile(folder.pathOf(CARD), frontMatter(setup) + cardOf(about, usage(name, stage)))
    },
  }
}
