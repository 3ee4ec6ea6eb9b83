"""EasyR1's settings, dataset class and reward manager. Its package is also called `verl`."""

import sys
from unittest import mock

import numpy
import torch
from omegaconf import OmegaConf

# Its settings import the rollout engine, which needs a GPU and is not run here.
sys.modules["verl.workers.rollout.vllm_rollout_spmd"] = mock.Mock()

from verl.protocol import DataProto
from verl.trainer.config import PPOConfig
from verl.utils.dataset import RLHFDataset
from verl.workers.reward import AutoRewardManager

from exported import boxed, enter, options_of
from tiny_model import processor_of


def run(folder):
    processor = processor_of(folder)
    report = enter(folder, "easyr1-rl")
    given = OmegaConf.from_dotlist(options_of("train-easyr1.sh"))
    config = OmegaConf.to_object(OmegaConf.merge(OmegaConf.structured(PPOConfig()), given))
    config.deep_post_init()
    manager = AutoRewardManager(config.worker.reward, processor.tokenizer)
    settings = {key: getattr(config.data, key) for key in ("prompt_key", "answer_key", "max_prompt_length")}
    seen = 0
    for file in (config.data.train_files, config.data.val_files):
        rows = RLHFDataset(file, processor.tokenizer, processor, filter_overlong_prompts_workers=None, **settings)
        for row in (rows[index] for index in range(len(rows))):
            assert row["multi_modal_data"]["images"][0].width > 0
            reply = torch.tensor([processor.tokenizer.encode(boxed(row["answer"]))])
            batch = DataProto.from_dict(
                {"responses": reply, "response_mask": torch.ones_like(reply)},
                {"ground_truth": numpy.array([row["ground_truth"]], dtype=object)},
            )
            assert manager.compute_reward(batch)[0].sum() == 1
            seen += 1
    assert seen == report["rows"]
    return f"settings, {seen} rows with their reward"
