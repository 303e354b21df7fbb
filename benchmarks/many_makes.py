"""One class that mixes makes, digit counts and decimals, before and after training.

python benchmarks/many_makes.py DATA SCORER WILD_SCORER

DATA and the scorers are as for accuracy.py and wild.py. The class gets 40 training photos from each of three sets.
`mixed` is labelled and scored with its point. The wild photos show what the training does to makes that it never saw.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import click
from accuracy import COMMAND

_TRAINING_PARTS = {"water": "train-100.json", "mixed": "train-100.json", "electric-counters": "train.json"}
_WILD_GROUPS = {"wild counters": {"gas", "water", "electric-wheel"}, "wild displays": {"electric-lcd", "heat"}}
_PHOTOS_EACH = 40
_MIXED_DECIMALS = 3
_COUNTER = {"id": 1, "name": "counter", "kind": "digits"}


def counters_of(file: Path, most: int | None = None) -> dict:
    """A set's COCO labels, with its counters alone, and full paths."""
    labels = json.loads(file.read_bytes())
    images = [image | {"file_name": str(file.parent / image["file_name"])} for image in labels["images"][:most]]
    ids = {image["id"] for image in images}
    boxes = [each for each in labels["annotations"] if each["category_id"] == 1 and each["image_id"] in ids]
    for box in boxes if file.parent.name == "mixed" else ():
        box["attributes"] = {key: " ".join(map(_with_point, text.split())) for key, text in box["attributes"].items()}
    return {"images": images, "annotations": boxes, "categories": [_COUNTER]}


def _with_point(digits: str) -> str:
    return f"{digits[:-_MIXED_DECIMALS]}.{digits[-_MIXED_DECIMALS:]}"


def score(scorer: Path, labels: Path, photos: list[str | Path], project: Path) -> dict:
    results = project.with_name("results.jsonl")
    results.write_bytes(
        subprocess.check_output([COMMAND, "read", "--json", "--no-text", "--project", project, *photos])
    )
    return json.loads(subprocess.check_output([sys.executable, scorer, labels, results]))


def report(stage: str, data: Path, scorer: Path, wild_scorer: Path, project: Path) -> None:
    for name in _TRAINING_PARTS:
        labels = counters_of(data / name / "test.json")
        (file := project.with_name("test.json")).write_text(json.dumps(labels))
        print(stage, name, score(scorer, file, [image["file_name"] for image in labels["images"]], project), flush=True)
    wild = data / "wild-digits"
    lines = (wild / "labels.jsonl").read_text("utf-8").splitlines()
    for name, types in _WILD_GROUPS.items():
        chosen = {line: label["file"] for line in lines if (label := json.loads(line))["type"] in types}
        (file := project.with_name("wild.jsonl")).write_text("\n".join(chosen), "utf-8")
        print(stage, name, score(wild_scorer, file, [wild / each for each in chosen.values()], project), flush=True)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path, resolve_path=True))
@click.argument("scorer", type=click.Path(exists=True, path_type=Path))
@click.argument("wild_scorer", type=click.Path(exists=True, path_type=Path))
def main(data: Path, scorer: Path, wild_scorer: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        project, source = Path(scratch) / "project", Path(scratch) / "labels.json"
        for name, part in _TRAINING_PARTS.items():
            source.write_text(json.dumps(counters_of(data / name / part, _PHOTOS_EACH)))
            subprocess.run([COMMAND, "import", project, source], check=True, capture_output=True)
        report("starter", data, scorer, wild_scorer, project)
        subprocess.run([COMMAND, "train", project, "--seconds=120", "--device=cpu"], check=True, stdout=sys.stderr)
        report("trained", data, scorer, wild_scorer, project)


if __name__ == "__main__":
    main()
