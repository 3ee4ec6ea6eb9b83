"""Real SFT and GRPO steps, by the exported program with the exported settings, scaled down."""

import json
import math
import runpy
import sys
from unittest import mock

import torch
import transformers
import trl

from exported import enter, options_of
from tiny_model import BOXES, processor_of, tiny_model


def train(folder, stage, *overrides):
    """Gives the log of each step, once it has seen that the vision weights moved."""
    enter(folder, f"trl-{stage}")
    model = tiny_model(folder)
    small = f"--max_steps 3 --logging_steps 1 --use_cpu --bf16 false --report_to none --output_dir {folder / stage}"
    argv = ["trl_train.py", *options_of("train-trl.sh"), *small.split(), "--model_name_or_path", model, *overrides]
    with mock.patch.object(sys, "argv", argv), mock.patch.object(sys, "path", ["", *sys.path]):
        trainer = runpy.run_path("trl_train.py")["trainer"]
    before = transformers.AutoModelForImageTextToText.from_pretrained(model).model.visual
    after = trainer.model.model.visual
    assert not torch.equal(before.patch_embed.proj.weight, after.patch_embed.proj.weight)
    steps = [entry for entry in trainer.state.log_history if "loss" in entry]
    assert len(steps) == 3 and all(math.isfinite(step["loss"]) for step in steps)
    return steps


def run(folder):
    sft = train(folder, "sft", "--gradient_accumulation_steps", "2")
    # A random policy may only guess a boxed answer, or all its rewards would be equal and teach nothing.
    others = [index for token, index in processor_of(folder).tokenizer.get_vocab().items() if token not in BOXES]
    small = "--num_generations 4 --gradient_accumulation_steps 4 --max_completion_length 1".split()
    rl = train(folder, "rl", *small, "--generation_kwargs", json.dumps({"suppress_tokens": others}))
    assert any(step["reward_std"] > 0 for step in rl)
    losses, rewards = [round(step["loss"], 3) for step in sft], [round(step["reward"], 3) for step in rl]
    return f"trl {trl.__version__}: SFT losses {losses}, GRPO mean rewards {rewards}"
