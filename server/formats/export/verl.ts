import type { TrainingRecord } from '../records'
import { labelOf, promptOf } from './conversation'
import type { TrainerExporter } from './exporter'
import { imageName } from './folder'
import { writeParquet } from './parquet'

const FILE = 'train.parquet'
const DATA_SOURCE = 'verievol'

const columns = {
  data_source: 'string',
  prompt: [{ role: 'string', content: 'string' }],
  images: ['image'],
  ability: 'string',
  reward_model: { style: 'string', ground_truth: 'string' },
  extra_info: {
    split: 'string',
    index: 'int32',
    sample_id: 'int32',
    source_id: 'string',
    // As JSON, since each kind of contract has other fields.
    checker: 'string',
    verdict: 'string',
    overridden: 'bool',
    simulated: 'bool',
    pass_rate: 'float64',
    operator: 'string',
    licence: 'string',
  },
} as const

async function* verlRows(records: AsyncIterable<TrainingRecord>) {
  let index = 0
  for await (const record of records) {
    const content = promptOf(record)
    const row = {
      data_source: DATA_SOURCE,
      prompt: [{ role: 'user', content }],
      images: record.images.map((image) => ({ bytes: image.bytes, path: imageName(image) })),
      ability: 'math',
      reward_model: { style: 'rule', ground_truth: labelOf(record) },
      extra_info: {
        split: 'train',
        index: index++,
        sample_id: record.sampleId,
        source_id: record.sourceId,
        checker: JSON.stringify(record.contract),
        verdict: record.verdict,
        overridden: record.overridden,
        simulated: record.simulated,
        pass_rate: record.passRate,
        operator: record.operator,
        licence: record.licence,
      },
    }
    yield {
      row,
      bytes: record.images.reduce((sum, { bytes }) => sum + bytes.length, content.length),
    }
  }
}

export const verl: TrainerExporter = {
  name: 'verl',
  description: 'RL prompts for verl, as Parquet with the images and each checker inside',
  takes: 'rl',
  files: [FILE],
  notes: [
    `verl has no scorer for the data source "${DATA_SOURCE}": set reward.custom_reward_function. Each row's checker is in extra_info.checker.`,
  ],
  write: (records, folder) => writeParquet(folder.pathOf(FILE), columns, verlRows(records)),
}
