"""Boxes and classes to and from the plain values that every outside format is made of."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from meterstudio import UserError
from meterstudio.kinds import Kind, LabelClass, Scale
from meterstudio.kinds.names import parse_name, plain_text
from meterstudio.kinds.numbers import parse_number
from meterstudio.language import tr
from meterstudio.project.dial_points import DialPoints
from meterstudio.project.model import Box, Point

Record = dict[str, Any]

_READING_NAMES = ("reading", "meterreading", "读数", "示数", "value", "text", "transcription")
_SCALE_NAMES = ("unit", "digit_count", "decimals", "min", "max")
_CLASS_FLAGS = ("round_down", "counterclockwise", "wraps")
_LARGEST_NUMBER = 1e12
_LARGEST_COUNT = 1000


def is_number(text: str) -> bool:
    try:
        return bool(parse_number(text))
    except UserError:
        return False


def finite(value: Any) -> float:
    """Returns a number, or text that is one, as a float. Raises ValueError or UserError for anything else."""
    try:
        number = float(value)
    except ValueError:
        number = float(parse_number(value))
    if not math.isfinite(number) or abs(number) > _LARGEST_NUMBER:
        raise ValueError(tr("{value} is not a usable number", value=value))
    return number


def size_of(width: Any, height: Any) -> tuple[int, int]:
    """Returns a photo's declared size, with 0 for a side that is left blank."""
    return round(finite(width or 0)), round(finite(height or 0))


def points_of(numbers: Iterable[Any]) -> tuple[Point, ...]:
    """Pairs up x1, y1, x2, y2…"""
    flat = [finite(number) for number in numbers]
    return tuple(zip(flat[::2], flat[1::2], strict=False))


def corners_from_corner(left: Any, top: Any, width: Any, height: Any) -> tuple[Point, ...]:
    """Returns the top left and bottom right corners of a box that is given by the former and its size."""
    x, y = finite(left), finite(top)
    return (x, y), (x + max(finite(width), 0), y + max(finite(height), 0))


def corners_from_centre(x: Any, y: Any, width: Any, height: Any) -> tuple[Point, ...]:
    """Returns the top left and bottom right corners of a box that is given by its centre and size."""
    return corners_from_corner(finite(x) - finite(width) / 2, finite(y) - finite(height) / 2, width, height)


def reading_key(attributes: Record) -> str | None:
    """Returns the name of the attribute that holds the reading, if one does."""
    filled = {
        re.sub(r"[\W_]", "", str(key).lower()): key for key, value in attributes.items() if value not in (None, "")
    }
    return next((filled[name] for name in _READING_NAMES if name in filled), None)


def box_around(points: Sequence[Point], attributes: Record, *, outline: bool = False) -> Box:
    """Returns the box that encloses the points, with no class yet. Raises ValueError if it has no area.

    With `outline` the points are kept too. The attribute `rotation` turns it about its centre, in degrees clockwise.
    """
    if not points:
        raise ValueError(tr("it has no box"))
    xs, ys = zip(*points, strict=True)
    if min(xs) == max(xs) or min(ys) == max(ys):
        raise ValueError(tr("its box has no size"))
    attributes = {str(name).strip().lower(): value for name, value in attributes.items() if value not in (None, "")}
    key = reading_key(attributes)
    box = Box(
        "",
        min(xs),
        min(ys),
        max(xs) - min(xs),
        max(ys) - min(ys),
        reading=str(attributes[key]) if key else None,
        unreadable=str(attributes.get("unreadable")).lower() == "true",
        scale=scale_from(attributes),
        dial=DialPoints.from_text(str(attributes.get("dial_points", ""))),
    )
    if "turned" in attributes:
        x, y, width, height, angle = map(finite, str(attributes["turned"]).split())
        turned = replace(box, x=x, y=y, width=width, height=height, angle=angle % 360)
        # If the box has been moved in another tool since, that is what counts.
        if math.dist(turned.bounds, box.bounds) < 1:
            return turned
    if outline:
        return replace(box, outline=tuple(points))
    return replace(box, angle=finite(attributes.get("rotation", 0)) % 360 or None)


def enclosing_nothing(shape: object) -> ValueError:
    """Returns the error for a line, a point or another shape that has no box."""
    return ValueError(tr("“{shape}” shapes enclose nothing", shape=shape))


def polygon_of(box: Box) -> Sequence[Point]:
    """Returns a box's outline, or its corners if it is turned. An upright rectangle has no polygon."""
    return box.outline or (box.corners if box.angle else ())


def attributes_of(box: Box) -> Record:
    """Returns all that a box's upright bounds do not say."""
    record = {"reading": box.reading, "unreadable": box.unreadable or None, **_scale_record(box.scale)}
    if box.dial:
        record["dial_points"] = box.dial.as_text()
    if box.angle:
        record["turned"] = " ".join(map(number_text, (box.x, box.y, box.width, box.height, box.angle)))
    return _without_none(record)


def number_text(number: float) -> str:
    return f"{number:.3f}".rstrip("0").rstrip(".")


def attribute_text(value: object) -> str:
    return "true" if value is True else str(value)


def scale_from(record: Record) -> Scale:
    return Scale(
        unit=plain_text(str(record["unit"])) if record.get("unit") else None,
        digit_count=_count(record, "digit_count") or None,
        decimals=_count(record, "decimals"),
        minimum=None if record.get("min") is None else finite(record["min"]),
        maximum=None if record.get("max") is None else finite(record["max"]),
    )


def class_from(category: Record, default: Kind | None = None) -> LabelClass | None:
    """Returns the class that a COCO category describes, or None if it does not say its kind."""
    kind = str(category.get("kind") or default or "").strip().lower()
    if not kind:
        return None
    if kind not in set(Kind):
        raise ValueError(tr("the kind “{kind}” is not one of {kinds}", kind=kind, kinds=", ".join(Kind)))
    flags: Record = {name: category.get(name) is True for name in _CLASS_FLAGS}
    return LabelClass(
        parse_name(str(category["name"])),
        Kind(kind),
        scale=scale_from(category),
        divisions=_count(category, "divisions") or None,
        values=tuple(dict.fromkeys(parse_name(str(value)) for value in category.get("values") or ())),
        **flags,
    )


def category_of(label_class: LabelClass) -> Record:
    """Returns a class as a COCO category, without an id."""
    record = {"name": label_class.name, "kind": str(label_class.kind), **_scale_record(label_class.scale)}
    for name in (*_CLASS_FLAGS, "divisions", "values"):
        record[name] = getattr(label_class, name) or None
    return _without_none(record)


def _count(record: Record, key: str) -> int | None:
    return None if record.get(key) is None else min(max(0, int(finite(record[key]))), _LARGEST_COUNT)


def _scale_record(scale: Scale) -> Record:
    values = (scale.unit, scale.digit_count, scale.decimals, scale.minimum, scale.maximum)
    return dict(zip(_SCALE_NAMES, values, strict=True))


def _without_none(record: Record) -> Record:
    return {name: value for name, value in record.items() if value is not None}
