"""verl's two dataset classes and its reward loader, under the exported settings."""

from pathlib import Path

import verl
from hydra import compose, initialize_config_dir
from verl.trainer.ppo.reward import get_custom_reward_fn
from verl.utils.dataset.multiturn_sft_dataset import MultiTurnSFTDataset
from verl.utils.dataset.rl_dataset import RLHFDataset

from exported import boxed, enter, options_of
from tiny_model import processor_of


def config_of(name):
    """Hydra refuses a setting that verl does not have."""
    with initialize_config_dir(str(Path(verl.__file__).parent / "trainer/config"), version_base=None):
        return compose(name, options_of("train-verl.sh"))


def run(folder):
    processor = processor_of(folder)
    report = enter(folder, "verl-rl")
    config = config_of("ppo_trainer")
    reward = get_custom_reward_fn(config)
    rl = RLHFDataset([config.data.train_files, config.data.val_files], processor.tokenizer, config.data, processor)
    assert len(rl) == report["rows"]
    for row in (rl[index] for index in range(len(rl))):
        assert row["raw_prompt"][0]["content"][0]["image"].width > 0
        gold = row["reward_model"]["ground_truth"]
        given = {"data_source": row["data_source"], "ground_truth": gold, "extra_info": row["extra_info"]}
        assert reward(solution_str=boxed(gold), **given)["score"] == 1

    report = enter(folder, "verl-sft")
    data = config_of("sft_trainer_engine").data
    sft = MultiTurnSFTDataset([data.train_files, data.val_files], processor.tokenizer, data, processor)
    assert len(sft) == report["rows"]
    for row in (sft[index] for index in range(len(sft))):
        assert len(row["multi_modal_inputs"]["pixel_values"]) > 0
        assert "\\boxed{" in processor.decode(row["input_ids"][row["loss_mask"] == 1])
    return f"verl {verl.__version__}: settings, {len(rl)} RL rows with their reward, {len(sft)} SFT rows"
