import { exerciseText, labelOf } from '../conversation'
import { asked, checkerOf, conversation, embedded, evidenceOf } from './fields'
import { factColumns, factsOf, turns } from './fields'
import { rewardFile } from './reward-file'
import { OURS, PAPER, script, type Setup } from './setup'
import type { Recipe, Trainer } from './trainer'

const reward = `
def compute_score(data_source, solution_str, ground_truth, extra_info, **kwargs):
    [grade] = _grades([_item(solution_str, ground_truth, extra_info["checker"], extra_info["question"])])
    return {"score": float(grade["reward"]), "acc": float(grade["match"]), "format": float(not grade["formatError"])}
`

const trainerOptions = (stage: string, { gpus }: Setup) => [
  `trainer.n_gpus_per_node=${gpus}`,
  'trainer.project_name=verievol',
  `trainer.experiment_name=${stage}`,
  "'trainer.logger=[console]'",
]

const rl: Recipe = {
  columns: {
    data_source: 'string',
    prompt: turns,
    images: ['image'],
    ability: 'string',
    reward_model: { style: 'string', ground_truth: 'string' },
    extra_info: {
      split: 'string',
      index: 'int32',
      question: 'string',
      checker: 'string',
      ...factColumns,
    },
  },
  row: (row, index) => ({
    data_source: 'verievol',
    prompt: asked(row),
    images: embedded(row),
    ability: 'math',
    reward_model: { style: 'rule', ground_truth: labelOf(row) },
    extra_info: {
      split: row.split,
      index,
      question: exerciseText(row),
      checker: checkerOf(row),
      ...factsOf(row),
    },
  }),
  starters: {
    'verl_reward.py': () => rewardFile('verl', reward),
    'train-verl.sh': (setup) =>
      script(
        'python3 -m verl.trainer.main_ppo',
        'algorithm.adv_estimator=grpo',
        `data.train_files=${setup.train}`,
        // verl wants a validation file even where it never validates.
        `data.val_files=${setup.validation ?? setup.train}`,
        `data.train_batch_size=${setup.batch}`,
        `data.max_prompt_length=${OURS.promptTokens}`,
        `data.max_response_length=${OURS.replyTokens}`,
        'data.filter_overlong_prompts=True',
        `actor_rollout_ref.model.path=${PAPER.model}`,
        `actor_rollout_ref.actor.optim.lr=${OURS.rlRate}`,
        `actor_rollout_ref.actor.ppo_mini_batch_size=${setup.batch}`,
        'actor_rollout_ref.actor.use_dynamic_bsz=True',
        'actor_rollout_ref.rollout.name=vllm',
        `actor_rollout_ref.rollout.n=${PAPER.groupSize}`,
        `actor_rollout_ref.rollout.tensor_model_parallel_size=${setup.tensorParallel}`,
        'reward.custom_reward_function.path=verl_reward.py',
        `trainer.total_epochs=${OURS.rlEpochs}`,
        `trainer.val_before_train=${Boolean(setup.validation)}`,
        `trainer.test_freq=${setup.validation ? 20 : -1}`,
        'trainer.save_freq=20',
        'trainer.nnodes=1',
        ...trainerOptions('rl', setup),
      ),
  },
}

const sft: Recipe = {
  columns: {
    messages: turns,
    images: ['image'],
    answer: 'string',
    evidence: 'string',
    ...factColumns,
  },
  row: (row) => ({
    messages: conversation(row),
    images: embedded(row),
    answer: labelOf(row),
    evidence: evidenceOf(row),
    ...factsOf(row),
  }),
  starters: {
    'train-verl.sh': (setup) =>
      script(
        `torchrun --standalone --nproc_per_node=${setup.gpus} -m verl.trainer.sft_trainer`,
        `data.train_files=${setup.train}`,
        setup.validation && `data.val_files=${setup.validation}`,
        `data.train_batch_size=${setup.batch}`,
        `data.max_length=${OURS.promptTokens + OURS.replyTokens}`,
        'data.pad_mode=no_padding',
        `model.path=${PAPER.model}`,
        `optim.lr=${PAPER.sftRate}`,
        'optim.lr_scheduler_type=constant',
        `trainer.total_epochs=${PAPER.sftEpochs}`,
        ...trainerOptions('sft', setup),
      ),
  },
}

export const verl: Trainer = {
  name: 'verl',
  description: 'For verl: Parquet with the images inside',
  recipes: { rl, sft },
  mostPixels: OURS.imagePixels,
}
