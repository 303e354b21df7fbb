"""Bringing a label file's boxes into pixels of the upright photo."""

from dataclasses import replace
from pathlib import Path

from meterstudio.formats.labelled import Frame, LabelledFile, LabelSet
from meterstudio.imaging.decoding import QUARTER_TURNS, decode
from meterstudio.language import tr
from meterstudio.project.model import Box, Photo, Point

_UPRIGHT = 1
_MIRRORED_ACROSS = (2, 3, 6, 7)
_MIRRORED_DOWN = (3, 4, 7, 8)
"""The EXIF orientations that reverse x, and y, after any swap of the two."""
_SAME_SHAPE_WITHIN = 0.01


def placed_boxes(file: LabelledFile, photo: Photo, photo_file: Path, label_set: LabelSet) -> list[Box] | None:
    """Returns the file's boxes in pixels of the upright photo, or None if they were made for another picture."""
    size = (photo.width, photo.height)
    declared = file.declared_size
    if file.frame is Frame.RELATIVE:
        return [_scaled(box, *size) for box in file.boxes]
    is_as_declared = not all(declared) or declared == size
    if file.frame is Frame.STORED or (not is_as_declared and declared == size[::-1]):
        orientation = decode(photo_file, 16).orientation
        stored_size = size[::-1] if orientation in QUARTER_TURNS else size
        if orientation in range(_UPRIGHT + 1, 9) and declared == stored_size:
            label_set.tally[tr("Photos labelled as stored, whose boxes were turned upright")] += 1
            return [_turned_upright(box, orientation, size) for box in file.boxes]
    if is_as_declared:
        return file.boxes
    scale_x = size[0] / declared[0]
    scale_y = size[1] / declared[1]
    if file.frame is Frame.SCALABLE and abs(scale_x / scale_y - 1) < _SAME_SHAPE_WITHIN:
        return [_scaled(box, scale_x, scale_y) for box in file.boxes]
    values = {"file": file.image.path, "declared": "{} × {}".format(*declared), "actual": "{} × {}".format(*size)}
    if file.trust_size:
        label_set.notes.append(tr("{file}: labels skipped, made for {declared} and not {actual}.", **values))
        return None
    label_set.notes.append(tr("{file}: its label file says {declared} for {actual}. Check its boxes.", **values))
    return file.boxes


def _scaled(box: Box, scale_x: float, scale_y: float) -> Box:
    return replace(
        box,
        x=round(box.x * scale_x, 2),
        y=round(box.y * scale_y, 2),
        width=round(box.width * scale_x, 2),
        height=round(box.height * scale_y, 2),
        outline=tuple((round(x * scale_x, 2), round(y * scale_y, 2)) for x, y in box.outline),
        dial=box.dial and box.dial.mapped(lambda point: (point[0] * scale_x, point[1] * scale_y)).rounded(),
    )


def _turned_upright(box: Box, orientation: int, size: tuple[int, int]) -> Box:
    """Applies an EXIF orientation to a box on the stored pixels. `size` is the upright photo's."""

    def upright(point: Point) -> Point:
        x, y = point[::-1] if orientation in QUARTER_TURNS else point
        if orientation in _MIRRORED_ACROSS:
            x = size[0] - x
        if orientation in _MIRRORED_DOWN:
            y = size[1] - y
        return round(x, 2), round(y, 2)

    xs, ys = zip(*map(upright, box.corners), strict=True)
    outline = box.outline or (box.corners if box.angle else ())
    return replace(
        box,
        x=min(xs),
        y=min(ys),
        width=round(max(xs) - min(xs), 2),
        height=round(max(ys) - min(ys), 2),
        angle=None,
        outline=tuple(map(upright, outline)),
        dial=box.dial and box.dial.mapped(upright),
    )
