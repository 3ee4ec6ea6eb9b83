import { sftLine } from './fields'
import { OURS, PAPER, script, type Setup } from './setup'
import type { Recipe, Trainer } from './trainer'

const layoutOf = (file: string) => ({
  file_name: file,
  formatting: 'sharegpt',
  columns: { messages: 'messages', images: 'images' },
  tags: { role_tag: 'role', content_tag: 'content', user_tag: 'user', assistant_tag: 'assistant' },
})

function info({ dataset, train, validation }: Setup): string {
  const sets = {
    [dataset]: layoutOf(train),
    ...(validation && { [`${dataset}-validation`]: layoutOf(validation) }),
  }
  return `${JSON.stringify(sets, null, 2)}\n`
}

const config = ({ dataset, validation, batch, gpus }: Setup) => `model_name_or_path: ${PAPER.model}
template: qwen2_vl
stage: sft
do_train: true
finetuning_type: full
dataset_dir: .
dataset: "${dataset}"
${validation ? `eval_dataset: "${dataset}-validation"\neval_strategy: epoch\n` : ''}cutoff_len: ${OURS.promptTokens + OURS.replyTokens}
packing: true
per_device_train_batch_size: 1
gradient_accumulation_steps: ${batch / gpus}
learning_rate: ${PAPER.sftRate}
lr_scheduler_type: constant
num_train_epochs: ${PAPER.sftEpochs}
bf16: true
output_dir: checkpoints
`

const sft: Recipe = {
  row: sftLine,
  starters: {
    'dataset_info.json': info,
    'llama-factory.yaml': config,
    'train-llama-factory.sh': ({ gpus }) =>
      script(`NPROC_PER_NODE=${gpus} llamafactory-cli train llama-factory.yaml`),
  },
}

export const llamaFactory: Trainer = {
  name: 'llama-factory',
  description: 'For LLaMA-Factory, which has no rule-based RL: JSON Lines and images',
  recipes: { sft },
}
