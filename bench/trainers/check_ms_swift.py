"""ms-swift's option names, loader, template and reward registry."""

import dataclasses

import swift
from swift.arguments import RLHFArguments, SftArguments
from swift.dataset import load_dataset
from swift.model import get_processor
from swift.rewards import orms
from swift.template import get_template

from exported import boxed, enter, load, options_of
from tiny_model import tiny_model


def rows_of(folder, stage, arguments):
    report = enter(folder, f"ms-swift-{stage}")
    names = {option[2:] for option in options_of("train-ms-swift.sh") if option.startswith("--")}
    assert not names - {field.name for field in dataclasses.fields(arguments)}
    files = [str(folder / "exports" / f"ms-swift-{stage}" / f"{split}.jsonl") for split in ("train", "validation")]
    rows, _ = load_dataset(files, strict=True, remove_unused_columns=stage == "sft")
    assert len(rows) == report["rows"]
    return list(rows)


def run(folder):
    template = get_template(get_processor(tiny_model(folder), model_type="qwen2_5_vl"), template_type="qwen2_5_vl")
    template.set_mode("train")
    sft = rows_of(folder, "sft", SftArguments)
    for row in sft:
        encoded = template.encode(row)
        assert len(encoded["image_grid_thw"]) == len(row["images"])
        assert "\\boxed{" in template.tokenizer.decode([token for token in encoded["labels"] if token >= 0])

    rl = rows_of(folder, "rl", RLHFArguments)
    load("swift_reward.py")
    columns = {key: [row[key] for row in rl] for key in rl[0]}
    assert orms["verievol"]()([boxed(row["solution"]) for row in rl], **columns) == [1] * len(rl)
    return f"ms-swift {swift.__version__}: option names, {len(sft)} SFT rows encoded, {len(rl)} RL rows with their reward"
