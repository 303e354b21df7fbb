"""The generated photos, label files and meter list that features.py works on."""

import json
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

from meterstudio.synth.sample import Annotation, Sample
from meterstudio.synth.sample_projects import TameDice, counter_photo, gauge_photo

SCENES = 25
METERS_PER_PHOTO = 10
FIRST_SERIAL = 62_000_000
IMPORT_ONLY = ("createml.json", "label-studio.json", "via.json", "Label.txt")


def write_photos(folder: Path, generate: Callable[[TameDice], Sample], count: int) -> dict[str, Annotation]:
    """Each is one of a few scenes, shifted to make it another photo, and is named after a listed meter."""
    folder.mkdir(parents=True)
    scenes = [generate(TameDice(7_000_000 + seed)) for seed in range(SCENES)]
    labels = {}
    for number in range(count):
        shift, index = divmod(number, SCENES)
        name = f"{FIRST_SERIAL + number}.jpg"
        Image.fromarray(np.roll(scenes[index].image, shift, 1)).save(folder / name, quality=90)
        label = scenes[index].annotations[0]
        labels[f"{folder.name}/{name}"] = Annotation(label.name, label.kind, label.quad + (shift, 0), label.reading)
    return labels


def write_set(folder: Path, count: int) -> None:
    write_photos(folder / "gauges", gauge_photo, count)
    labels = write_photos(folder / "images", counter_photo, count)
    documents = {
        "labels.json": _coco(labels),
        "createml.json": [_createml(*each) for each in labels.items()],
        "label-studio.json": [_label_studio(folder, *each) for each in labels.items()],
        "via.json": {name: _via(name, label) for name, label in labels.items()},
    }
    for name, document in documents.items():
        (folder / name).write_text(json.dumps(document))
    lines = {
        "Label.txt": [f"{name}\t{_ppocr(label)}" for name, label in labels.items()],
        "readings.csv": [f"{Path(name).name};{label.reading}" for name, label in labels.items()],
        "meters.csv": ["Serial,Last reading", *(f"{FIRST_SERIAL + n},0" for n in range(METERS_PER_PHOTO * count))],
    }
    for name, rows in lines.items():
        (folder / name).write_text("\n".join(rows))


def _place(label: Annotation) -> dict[str, float]:
    left, top, right, bottom = label.bounds
    return {"x": left, "y": top, "width": right - left, "height": bottom - top}


def _coco(labels: dict[str, Annotation]) -> dict:
    boxes = [
        {
            "image_id": n,
            "category_id": 1,
            "bbox": list(_place(label).values()),
            "attributes": {"reading": label.reading},
        }
        for n, label in enumerate(labels.values())
    ]
    images = [{"id": number, "file_name": name} for number, name in enumerate(labels)]
    return {"images": images, "annotations": boxes, "categories": [{"id": 1, "name": "counter"}]}


def _createml(name: str, label: Annotation) -> dict:
    x, y = label.quad.mean(0).tolist()
    return {"image": name, "annotations": [{"label": "counter", "coordinates": _place(label) | {"x": x, "y": y}}]}


def _label_studio(folder: Path, name: str, label: Annotation) -> dict:
    with Image.open(folder / name) as photo:
        width, height = photo.size
    sides = zip(_place(label).items(), (width, height) * 2, strict=True)
    value = {key: 100 * pixels / side for (key, pixels), side in sides} | {"rectanglelabels": ["counter"]}
    result = {"id": "a", "type": "rectanglelabels", "original_width": width, "original_height": height, "value": value}
    return {"data": {"image": name}, "annotations": [{"result": [result]}]}


def _via(name: str, label: Annotation) -> dict:
    region = {"shape_attributes": {"name": "rect"} | _place(label), "region_attributes": {"class": "counter"}}
    return {"filename": name, "regions": [region]}


def _ppocr(label: Annotation) -> str:
    return json.dumps([{"transcription": label.reading, "points": label.quad.tolist()}])
