"""Reads what an export holds."""

import importlib.util
import json
import os
import shlex


def enter(folder, name):
    """Moves into an export, as its script does, and gives what the export said that it wrote."""
    os.chdir(folder / "exports" / name)
    return json.loads((folder / "exports" / f"{name}.json").read_text())


def options_of(script):
    """The arguments that a starter script passes: all its lines between the command and "$@"."""
    with open(script) as file:
        return shlex.split(" ".join(file.read().split("\\\n")[1:-1]))


def load(file):
    spec = importlib.util.spec_from_file_location("reward", file)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def boxed(answer):
    return f"So it is \\boxed{{{answer}}}."
