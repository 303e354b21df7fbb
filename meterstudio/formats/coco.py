"""COCO JSON, with readings in `attributes` and each class's kind and scale on its category."""

import json
import math
import os
from collections import defaultdict
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import Any

from meterstudio import UserError
from meterstudio.formats.labelled import LabelledFile, LabelSet
from meterstudio.imaging.decoding import SUFFIXES, read_file
from meterstudio.project.model import Box, Kind, LabelClass, Point, Scale
from meterstudio.project.typed import parse_name, parse_number, plain_text

Record = dict[str, Any]


def read_coco(path: Path) -> LabelSet | None:
    """None if the file is JSON of another sort."""
    try:
        document = json.loads(read_file(path))
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path}: not valid JSON ({error}).") from error
    if not isinstance(document, dict) or "images" not in document:
        return None
    try:
        return _label_set(path, document)
    except KeyError as error:
        raise UserError(f"{path}: a COCO entry lacks its {error}.") from error
    except (TypeError, ValueError, AttributeError, OverflowError, UserError) as error:
        raise UserError(f"{path}: a COCO entry is malformed ({error}).") from error


def _label_set(path: Path, document: Record) -> LabelSet:
    annotations = document.get("annotations") or []
    read = {str(entry["category_id"]) for entry in annotations if _reading(entry) is not None}
    classes = {str(entry["id"]): _class(entry, str(entry["id"]) in read) for entry in document.get("categories") or []}
    images = {str(image["id"]): image for image in document["images"]}
    if len(images) < len(document["images"]):
        raise ValueError("two images have the same id")
    labels = LabelSet(list(classes.values()))
    boxes, incomplete = defaultdict(list), set()
    for entry in annotations:
        image_id = str(entry["image_id"])
        try:
            if image_id not in images or str(entry["category_id"]) not in classes:
                raise ValueError("its image or category is not listed")
            boxes[image_id].append(_box(entry, classes[str(entry["category_id"])]))
        except (ValueError, TypeError, OverflowError, UserError) as error:
            incomplete.add(image_id)
            labels.notes.append(f"{path}: annotation {entry.get('id')} skipped, {error}.")
    for image_id, image in images.items():
        size = (int(image.get("width") or 0), int(image.get("height") or 0))
        # A file with no annotations at all lists photos still to be labelled, not empty ones.
        empty = bool(annotations) and not boxes[image_id] and image_id not in incomplete
        labels.files.append(LabelledFile(_locate(path, image["file_name"]), size, boxes[image_id], empty))
    return labels


def _reading(entry: Record) -> str | None:
    reading = (entry.get("attributes") or {}).get("reading")
    return None if reading is None or reading == "" else str(reading)


def _class(category: Record, has_readings: bool) -> LabelClass:
    kind = str(category.get("kind") or (Kind.DIGITS if has_readings else Kind.OBJECT)).strip().lower()
    if kind not in set(Kind):
        raise ValueError(f"the kind “{kind}” is not one of {', '.join(Kind)}")
    divisions = _count(category, "divisions")
    return LabelClass(
        parse_name("" if category["name"] is None else str(category["name"])),
        Kind(kind),
        scale=_scale(category),
        round_down=category.get("round_down") is True,
        divisions=divisions or None,
        counterclockwise=category.get("counterclockwise") is True,
        wraps=category.get("wraps") is True,
    )


def _count(record: Record, key: str) -> int | None:
    return None if record.get(key) is None else max(0, int(record[key]))


def _scale(record: Record) -> Scale:
    low, high = (None if record.get(key) is None else _finite(record[key]) for key in ("min", "max"))
    unit = plain_text(str(record["unit"])) if record.get("unit") else None
    return Scale(unit, _count(record, "digit_count") or None, _count(record, "decimals"), low, high)


def _finite(value: Any) -> float:
    number = float(parse_number(value) if isinstance(value, str) else value)
    if not math.isfinite(number) or abs(number) > 1e12:
        raise ValueError(f"{value} is not a usable number")
    return number


def _box(entry: Record, label_class: LabelClass) -> Box:
    outline = _outline(entry.get("segmentation"))
    if entry.get("bbox"):
        x, y, width, height = map(_finite, entry["bbox"])
    elif outline:
        xs, ys = zip(*outline, strict=True)
        x, y, width, height = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
    else:
        raise ValueError("it has no box")
    if width <= 0 or height <= 0:
        raise ValueError("its box has no size")
    attributes = entry.get("attributes") or {}
    box = Box(label_class.id, x, y, width, height, reading=_reading(entry), scale=_scale(attributes))
    if not outline and attributes.get("rotation"):
        return replace(box, angle=_finite(attributes["rotation"]) % 360)
    return replace(box, outline=outline)


def _outline(segmentation: Any) -> tuple[Point, ...]:
    """A single polygon. Run-length masks and shapes in several parts keep only their box."""
    if not isinstance(segmentation, list) or len(segmentation) != 1 or len(segmentation[0]) < 6:
        return ()
    numbers = [_finite(number) for number in segmentation[0]]
    return tuple(zip(numbers[::2], numbers[1::2], strict=False))


def _locate(label_file: Path, file_name: str) -> Path:
    """Tools disagree on what `file_name` is relative to, and some drop its extension."""
    written = PureWindowsPath(file_name)
    here, subset = label_file.parent, label_file.stem.rpartition("_")[2]
    roots = [
        here,
        *(base / part for base in (here, here.parent) for part in (f"images/{subset}", subset, "images", "")),
    ]
    endings = [""] if written.suffix.lower() in SUFFIXES else ["", *sorted(SUFFIXES), *sorted(map(str.upper, SUFFIXES))]
    names = dict.fromkeys((written.as_posix(), written.name))
    places = (root / f"{name}{ending}" for name in names for root in roots for ending in endings)
    return next((place for place in places if os.path.isfile(place)), here / written.as_posix())  # noqa: PTH113
