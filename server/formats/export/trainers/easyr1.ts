import { exerciseText, labelOf, promptOf } from '../conversation'
import { checkerOf, embedded, factColumns, factsOf } from './fields'
import { rewardFile } from './reward-file'
import { OURS, PAPER, script } from './setup'
import type { Recipe, Trainer } from './trainer'

const reward = `
REWARD_NAME = "verievol"
REWARD_TYPE = "batch"


def _reference(text):
    if not text.startswith('{"answer":'):
        raise RuntimeError("Set data.answer_key to \`reference\`: the reward needs each row's checker.")
    return json.loads(text)


def compute_score(reward_inputs, **kwargs):
    grades = _grades([_item(one["response"], **_reference(one["ground_truth"])) for one in reward_inputs])
    return [
        {"overall": float(grade["reward"]), "accuracy": float(grade["match"]), "format": float(not grade["formatError"])}
        for grade in grades
    ]
`

const rl: Recipe = {
  columns: {
    problem: 'string',
    images: ['image'],
    answer: 'string',
    reference: 'string',
    ...factColumns,
  },
  row: (row) => ({
    problem: promptOf(row),
    images: embedded(row),
    answer: labelOf(row),
    // EasyR1 hands its reward one column, so that one holds all that grading needs.
    reference: JSON.stringify({
      answer: labelOf(row),
      checker: checkerOf(row),
      question: exerciseText(row),
    }),
    ...factsOf(row),
  }),
  starters: {
    'easyr1_reward.py': () => rewardFile('EasyR1', reward),
    'train-easyr1.sh': (setup) =>
      script(
        'python3 -m verl.trainer.main',
        `data.train_files=${setup.train}`,
        // EasyR1 always validates once. Without a validation split, that score is on training rows.
        `data.val_files=${setup.validation ?? setup.train}`,
        'data.prompt_key=problem',
        'data.answer_key=reference',
        `data.rollout_batch_size=${setup.batch}`,
        `data.max_prompt_length=${OURS.promptTokens}`,
        `data.max_response_length=${OURS.replyTokens}`,
        `data.max_pixels=${OURS.imagePixels}`,
        'algorithm.adv_estimator=grpo',
        `worker.actor.model.model_path=${PAPER.model}`,
        `worker.actor.global_batch_size=${setup.batch}`,
        'worker.actor.micro_batch_size_per_device_for_update=1',
        'worker.actor.micro_batch_size_per_device_for_experience=2',
        'worker.actor.dynamic_batching=true',
        `worker.actor.optim.lr=${OURS.rlRate}`,
        `worker.rollout.n=${PAPER.groupSize}`,
        `worker.rollout.tensor_parallel_size=${setup.tensorParallel}`,
        'worker.reward.reward_function=easyr1_reward.py:compute_score',
        `trainer.total_epochs=${OURS.rlEpochs}`,
        `trainer.val_before_train=${Boolean(setup.validation)}`,
        `trainer.val_freq=${setup.validation ? 20 : -1}`,
        `trainer.n_gpus_per_node=${setup.gpus}`,
        'trainer.project_name=verievol',
        "'trainer.logger=[console]'",
      ),
  },
}

export const easyr1: Trainer = {
  name: 'easyr1',
  description: 'For EasyR1, which only does RL: Parquet with the images inside',
  recipes: { rl },
}
