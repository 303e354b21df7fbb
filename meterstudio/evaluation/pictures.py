"""A close-up of a case, with the label and the prediction drawn on."""

from pathlib import Path

from PIL import Image, ImageDraw

from meterstudio.evaluation.figures import Case
from meterstudio.imaging.decoding import decode

TRUTH_COLOUR, RESULT_COLOUR = "#19e68c", "#ff5fa2"


def close_up(case: Case, size: tuple[int, int]) -> Image.Image:
    outlines = {
        TRUTH_COLOUR: case.truth.corners if case.truth else [],
        RESULT_COLOUR: case.result.corners if case.result else [],
    }
    xs, ys = zip(*(point for outline in outlines.values() for point in outline), strict=True)
    zoom = min(size[0] / (1.25 * (max(xs) - min(xs)) + 1), size[1] / (1.25 * (max(ys) - min(ys)) + 1))
    decoded = decode(Path(case.photo.path), max(case.photo.width, case.photo.height) * zoom)
    left, top = (max(xs) + min(xs) - size[0] / zoom) / 2, (max(ys) + min(ys) - size[1] / zoom) / 2
    reduction = decoded.image.width / decoded.size[0]
    region = [edge * reduction for edge in (left, top, left + size[0] / zoom, top + size[1] / zoom)]
    image = decoded.image.transform(size, Image.Transform.EXTENT, region, Image.Resampling.BICUBIC)
    for colour, outline in outlines.items():
        if points := [((x - left) * zoom, (y - top) * zoom) for x, y in outline]:
            ImageDraw.Draw(image).line([*points, points[0]], colour, max(1, size[0] // 130))
    return image
