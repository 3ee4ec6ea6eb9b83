import { writeFile } from 'node:fs/promises'
import { promptOf, replyOf } from './conversation'
import type { TrainerExporter } from './exporter'

const FILE = 'train.jsonl'
const INFO = 'dataset_info.json'

const layout = {
  file_name: FILE,
  formatting: 'sharegpt',
  columns: { messages: 'messages', images: 'images' },
  tags: { role_tag: 'role', content_tag: 'content', user_tag: 'user', assistant_tag: 'assistant' },
}

export const llamaFactory: TrainerExporter = {
  name: 'llama-factory',
  description: 'SFT conversations for LLaMA-Factory, with dataset_info.json',
  takes: 'sft',
  files: [FILE, INFO],
  async write(rows, folder, dataset) {
    await folder.writeLines(FILE, rows, async (row) => ({
      messages: [
        { role: 'user', content: promptOf(row) },
        { role: 'assistant', content: replyOf(row) },
      ],
      images: await folder.addImages(row.images),
      source_id: row.sourceId,
      sample_id: row.sampleId,
      simulated: row.simulated,
    }))
    await writeFile(folder.pathOf(INFO), `${JSON.stringify({ [dataset]: layout }, null, 2)}\n`)
  },
}
