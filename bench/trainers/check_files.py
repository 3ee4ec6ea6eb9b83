"""Every format, through `datasets` and pyarrow."""

import json
import os
import shutil
from pathlib import Path

import datasets
import pyarrow.csv
import pyarrow.json
import pyarrow.parquet
from PIL import Image

from exported import enter


def placeholders(row):
    text = json.dumps(row.get("prompt") or row.get("messages") or row["problem"])
    return text.count("<image>") + text.count("<video>") + text.count('"type": "image"')


def check_trainer(report):
    # By the folder alone, so that the card's list of files is tried too.
    splits = datasets.load_dataset(os.getcwd())
    assert {name: len(rows) for name, rows in splits.items()} == report["split"]
    pixels = {}
    for name, rows in splits.items():
        [file] = Path().glob(f"{name}.*")
        read = pyarrow.parquet.read_table if file.suffix == ".parquet" else pyarrow.json.read_json
        assert read(file).num_rows == len(rows)
        pixels[name] = set()
        for row in rows:
            assert placeholders(row) == len(row["images"]) > 0
            for image in row["images"]:
                pixels[name].add((image if file.suffix == ".parquet" else Image.open(image)).tobytes())
    assert not pixels["train"] & pixels["validation"]


def check_plain(report):
    [file] = [*Path().glob("*.jsonl"), *Path().glob("*.csv")]
    if file.suffix == ".csv":
        table = pyarrow.csv.read_csv(file, parse_options=pyarrow.csv.ParseOptions(newlines_in_values=True))
    else:
        table = pyarrow.json.read_json(file)
    rows = datasets.load_dataset("csv" if file.suffix == ".csv" else "json", data_files=str(file.resolve()))["train"]
    assert table.num_rows == len(rows) == report["rows"]


def check_pointers(folder):
    """A recipient who puts the images where `pointers.jsonl` says can decode every row."""
    os.chdir(folder / "pointers")
    os.makedirs("images", exist_ok=True)
    for line in Path("pointers.jsonl").read_text().splitlines():
        path = json.loads(line)["path"]
        shutil.copy(folder / "corpus" / path, path)
    rows = datasets.load_dataset("parquet", data_files=os.path.abspath("train.parquet"))["train"]
    assert all(row["images"][0].width > 0 for row in rows)


def run(folder):
    names = sorted(path.stem for path in (folder / "exports").glob("*.json"))
    for name in names:
        report = enter(folder, name)
        (check_trainer if "stage" in report else check_plain)(report)
    check_pointers(folder)
    return f"{', '.join(names)} and pointers, in datasets {datasets.__version__} and pyarrow {pyarrow.__version__}"
