"""Each reward file, called as its trainer calls it, against a live server and against none."""

import os
import socket
from unittest import mock

import pyarrow.json
import pyarrow.parquet

from exported import boxed, enter, load


def verl(module, row, reply):
    gold = row["reward_model"]["ground_truth"]
    return module.compute_score(row["data_source"], reply(gold), gold, row["extra_info"])["score"]


def easyr1(module, row, reply):
    return module.compute_score([{"response": reply(row["answer"]), "ground_truth": row["reference"]}])[0]["overall"]


def trl(module, row, reply):
    completion = [{"role": "assistant", "content": reply(row["answer"])}]
    return module.verievol_reward([row["prompt"]], [completion], [row["answer"]], [row["checker"]])[0]


def swift(module, row, reply):
    return module.verievol_reward([reply(row["solution"])], [row["solution"]], [row["checker"]], [row["messages"]])[0]


OTHERS = {"a": "B", "b": "A", "c": "A", "d": "A", "e": "A", "yes": "no", "no": "yes"}

REPLIES = [
    (boxed, {1}),
    (lambda gold: f"The answer is {gold}", {0.9}),
    # Where a checker expects an equation or a point, a bare number is also a format error.
    (lambda gold: boxed(OTHERS.get(gold.lower(), 987654)), {0, -0.1}),
    (lambda gold: "", {-0.1}),
]


def refusal(call, url):
    with mock.patch.dict(os.environ, VERIEVOL_REWARD_URL=url):
        try:
            score = call()
        except RuntimeError as error:
            return str(error)
    raise AssertionError(f"It gave {score} without a grade.")


def run(folder):
    calls = 0
    for name, score in {"verl": verl, "easyr1": easyr1, "trl": trl, "ms-swift": swift}.items():
        enter(folder, f"{name}-rl")
        module = load(f"{score.__name__}_reward.py")
        module.PAUSES_SECONDS = (0, 0)
        is_lines = os.path.exists("train.jsonl")
        rows = (pyarrow.json.read_json("train.jsonl") if is_lines else pyarrow.parquet.read_table("train.parquet")).to_pylist()
        for row in rows:
            for reply, expected in REPLIES:
                assert score(module, row, reply) in expected, (name, row, expected)
                calls += 1

        def call():
            return score(module, rows[0], boxed)

        # A port that is ours and does not listen.
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            assert "Cannot reach" in refusal(call, f"http://127.0.0.1:{closed.getsockname()[1]}")
        assert "answered 404" in refusal(call, os.environ["VERIEVOL_REWARD_URL"] + "/elsewhere")
        assert "Set VERIEVOL_REWARD_URL" in refusal(call, "")
    return f"{calls} rewards as expected from four files; each raises with no server, a wrong path or no address"
