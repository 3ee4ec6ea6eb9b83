"""Tries our exports on the trainers' own code. docs/exporting.md says how to run it."""

import argparse
import contextlib
import importlib
import json
import os
import subprocess
import sys
import traceback
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CHECKS = ["files", "rewards", "trl", "verl", "easyr1", "llama-factory", "ms-swift"]


@contextlib.contextmanager
def reward_server():
    command = ["node", ROOT / "bin/verievol.js", "reward-server", "--port", "0", "--json"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    try:
        os.environ["VERIEVOL_REWARD_URL"] = json.loads(server.stdout.readline())["url"]
        yield
    finally:
        server.terminate()
        server.wait()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where bench/trainers/exports.ts wrote")
    parser.add_argument("checks", nargs="+", choices=CHECKS)
    args = parser.parse_args()
    folder = args.folder.resolve()
    os.environ.update(HF_HOME=str(folder / "cache"), MODELSCOPE_CACHE=str(folder / "cache"), HF_HUB_OFFLINE="1")
    os.environ["HF_DATASETS_DISABLE_PROGRESS_BARS"] = "1"

    failed = False
    with reward_server():
        for name in args.checks:
            try:
                outcome = importlib.import_module("check_" + name.replace("-", "_")).run(folder)
                print(f"PASS {name}: {outcome}", flush=True)
            except Exception:
                traceback.print_exc()
                print(f"FAIL {name}", flush=True)
                failed = True
    sys.exit(failed)


if __name__ == "__main__":
    main()
