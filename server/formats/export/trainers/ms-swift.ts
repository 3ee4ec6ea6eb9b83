import { labelOf } from '../conversation'
import { imagePath } from '../folder'
import { asked, checkerOf, lineFactsOf, sftLine } from './fields'
import { rewardFile } from './reward-file'
import { OURS, PAPER, script, type Setup } from './setup'
import type { Recipe, Trainer } from './trainer'

const reward = `
def verievol_reward(completions, solution, checker, messages, **kwargs):
    questions = [next(turn["content"] for turn in turns if turn["role"] == "user") for turns in messages]
    grades = _grades([_item(*row) for row in zip(completions, solution, checker, questions, strict=True)])
    return [float(grade["reward"]) for grade in grades]


def _register():
    try:
        from swift.rewards import ORM, orms
    except ModuleNotFoundError as error:
        if error.name == "swift":
            return
        raise

    class VeriEvolReward(ORM):
        def __call__(self, completions, **kwargs):
            return verievol_reward(completions, **kwargs)

    orms["verievol"] = VeriEvolReward


_register()
`

const launch = (command: string, setup: Setup, perStep: number, ...options: string[]) =>
  script(
    `NPROC_PER_NODE=${setup.gpus} swift ${command}`,
    `--model ${PAPER.model}`,
    '--tuner_type full',
    `--dataset ${setup.train}`,
    setup.validation && `--val_dataset ${setup.validation}`,
    `--max_pixels ${OURS.imagePixels}`,
    '--output_dir checkpoints',
    '--per_device_train_batch_size 1',
    `--gradient_accumulation_steps ${perStep / setup.gpus}`,
    '--lr_scheduler_type constant',
    ...options,
  )

const rl: Recipe = {
  // A column named `answer` would be taken for the response, and dropped.
  row: (row) => ({
    messages: asked(row),
    images: row.images.map(imagePath),
    solution: labelOf(row),
    checker: checkerOf(row),
    ...lineFactsOf(row),
  }),
  starters: {
    'swift_reward.py': () => rewardFile('ms-swift', reward),
    'train-ms-swift.sh': (setup) =>
      launch(
        'rlhf',
        setup,
        // ms-swift counts a batch in replies.
        setup.batch * PAPER.groupSize,
        '--rlhf_type grpo',
        '--external_plugins swift_reward.py',
        '--reward_funcs verievol',
        `--num_generations ${PAPER.groupSize}`,
        // It validates in whole groups.
        `--per_device_eval_batch_size ${PAPER.groupSize}`,
        `--max_length ${OURS.promptTokens}`,
        `--max_completion_length ${OURS.replyTokens}`,
        `--learning_rate ${OURS.rlRate}`,
        `--num_train_epochs ${OURS.rlEpochs}`,
      ),
  },
}

const sft: Recipe = {
  row: sftLine,
  starters: {
    'train-ms-swift.sh': (setup) =>
      launch(
        'sft',
        setup,
        setup.batch,
        '--packing true',
        '--attn_impl flash_attn',
        `--max_length ${OURS.promptTokens + OURS.replyTokens}`,
        `--learning_rate ${PAPER.sftRate}`,
        `--num_train_epochs ${PAPER.sftEpochs}`,
      ),
  },
}

export const msSwift: Trainer = {
  name: 'ms-swift',
  description: 'For ms-swift: JSON Lines and images',
  recipes: { rl, sft },
}
