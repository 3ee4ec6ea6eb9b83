"""LLaMA-Factory's settings and its whole preprocessing."""

import llamafactory
import yaml
from llamafactory.data import get_dataset, get_template_and_fix_tokenizer
from llamafactory.hparams.parser import _parse_train_args
from llamafactory.model import load_tokenizer

from exported import enter
from tiny_model import tiny_model


def run(folder):
    report = enter(folder, "llama-factory-sft")
    with open("llama-factory.yaml") as file:
        settings = yaml.safe_load(file)
    small = {"model_name_or_path": tiny_model(folder), "bf16": False, "use_cpu": True, "output_dir": str(folder / "sft")}
    model, data, training, *_ = _parse_train_args({**settings, **small})
    tools = load_tokenizer(model)
    template = get_template_and_fix_tokenizer(tools["tokenizer"], data)
    sets = get_dataset(template, model, data, training, "sft", **tools)
    packs = [*sets["train_dataset"], *sets["eval_dataset"]]
    taught = tools["tokenizer"].decode([token for pack in packs for token in pack["labels"] if token >= 0])
    assert taught.count("\\boxed{") == report["rows"]
    assert sum(len(pack["images"]) for pack in packs) == report["rows"] + 1
    return f"LLaMA-Factory {llamafactory.__version__}: settings, {report['rows']} rows in {len(packs)} packs"
