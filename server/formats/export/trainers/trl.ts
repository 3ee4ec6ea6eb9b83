import { exerciseText, labelOf, replyOf } from '../conversation'
import type { TrainingRecord } from '../exporter'
import { checkerOf, embedded, evidenceOf, factColumns, factsOf } from './fields'
import { rewardFile } from './reward-file'
import { OURS, PAPER, script, type Setup } from './setup'
import type { Recipe, Trainer } from './trainer'

const reward = `
def _text(content):
    """A turn's words, from a string, a list of messages or a list of parts."""
    if isinstance(content, str):
        return content
    return "".join(_text(part.get("content") or part.get("text") or "") for part in content)


def verievol_reward(prompts, completions, answer, checker, **kwargs):
    rows = zip(completions, answer, checker, prompts, strict=True)
    grades = _grades([_item(_text(reply), gold, spec, _text(prompt)) for reply, gold, spec, prompt in rows])
    return [float(grade["reward"]) for grade in grades]
`

/** TRL's own commands take neither a local reward file nor two Parquet files by name. */
const program = (
  kind: 'SFT' | 'GRPO',
  { train, validation }: Setup,
) => `from datasets import load_dataset
from trl import ${kind}Config, ${kind}Trainer, ModelConfig, TrlParser
${kind === 'GRPO' ? '\nfrom trl_reward import verievol_reward\n' : ''}
config, model = TrlParser((${kind}Config, ModelConfig)).parse_args_and_config()
${kind === 'SFT' ? '# Cutting a conversation short could cut into its image.\nconfig.max_length = None\n' : ''}rows = load_dataset("parquet", data_files=${JSON.stringify({ train, ...(validation && { validation }) })})
trainer = ${kind}Trainer(
    model=model.model_name_or_path,
    args=config,
    train_dataset=rows["train"],
    eval_dataset=rows.get("validation"),${kind === 'GRPO' ? '\n    reward_funcs=verievol_reward,' : ''}
)
trainer.train()
trainer.save_model()
`

const launch = (setup: Setup, perStep: number, ...options: string[]) =>
  script(
    `torchrun --standalone --nproc_per_node=${setup.gpus} trl_train.py`,
    `--model_name_or_path ${PAPER.model}`,
    '--output_dir checkpoints',
    '--per_device_train_batch_size 1',
    `--gradient_accumulation_steps ${perStep / setup.gpus}`,
    '--lr_scheduler_type constant',
    ...options,
  )

/** TRL's placeholder for an image is a part, not a tag. */
const parts = [{ role: 'string', content: [{ type: 'string', text: 'string' }] }] as const

const shared = (row: TrainingRecord) => ({
  prompt: [
    {
      role: 'user',
      content: [
        ...row.images.map(() => ({ type: 'image', text: null })),
        { type: 'text', text: exerciseText(row) },
      ],
    },
  ],
  images: embedded(row),
  answer: labelOf(row),
  ...factsOf(row),
})

const rl: Recipe = {
  columns: {
    prompt: parts,
    images: ['image'],
    answer: 'string',
    checker: 'string',
    ...factColumns,
  },
  row: (row) => ({ ...shared(row), checker: checkerOf(row) }),
  starters: {
    'trl_reward.py': () => rewardFile('TRL', reward),
    'trl_train.py': (setup) => program('GRPO', setup),
    'train-trl.sh': (setup) =>
      launch(
        setup,
        // TRL counts a batch in replies.
        setup.batch * PAPER.groupSize,
        `--num_generations ${PAPER.groupSize}`,
        `--max_completion_length ${OURS.replyTokens}`,
        `--learning_rate ${OURS.rlRate}`,
        `--num_train_epochs ${OURS.rlEpochs}`,
      ),
  },
}

const sft: Recipe = {
  columns: {
    prompt: parts,
    completion: parts,
    images: ['image'],
    answer: 'string',
    evidence: 'string',
    ...factColumns,
  },
  row: (row) => ({
    ...shared(row),
    completion: [{ role: 'assistant', content: [{ type: 'text', text: replyOf(row) }] }],
    evidence: evidenceOf(row),
  }),
  starters: {
    'trl_train.py': (setup) => program('SFT', setup),
    // TRL refuses to pack rows that have images.
    'train-trl.sh': (setup) =>
      launch(
        setup,
        setup.batch,
        `--learning_rate ${PAPER.sftRate}`,
        `--num_train_epochs ${PAPER.sftEpochs}`,
      ),
  },
}

export const trl: Trainer = {
  name: 'trl',
  description: 'For TRL: Parquet with the images inside',
  recipes: { rl, sft },
}
