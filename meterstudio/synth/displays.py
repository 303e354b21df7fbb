"""Electronic displays: rows of digits among units, register codes, tariff marks and icons."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from meterstudio.imaging.geometry import Array, Bounds, homography, resized, upright_quad, whole_picture
from meterstudio.inference.text_roles import TextRole
from meterstudio.kinds import Kind
from meterstudio.synth import fonts, paint, phrases
from meterstudio.synth.display_glass import lcd, led
from meterstudio.synth.display_rows import DisplayMasks, RowPainter, random_content, random_number
from meterstudio.synth.photographed import PhotographedParts
from meterstudio.synth.printing import draw_stamp, write
from meterstudio.synth.rng import Rng
from meterstudio.synth.sample import Annotation, Sample

_LIT = (255, 255, 255)
_CAPTIONS = ["CUM", "TOTAL", "MD", "T#", "L1 L2 L3", "IMP", "AUTO", "BAT", "R Y B", "BP", "HOLD", "MAX", "+P", "@@"]
_SMALL_NUMBERS = ["1.8.#", "1.8.0", "2.8.#", "15.8.0", "#.#.#", "C.1.0", "180", "0#", "0##", "1#:##", "1#-##", "t#"]
_PHOTOGRAPHED_SHARE = 0.02
_DRAWN_HEIGHTS = (34, 76)
"""The least and greatest height, in pixels, at which a main row is drawn before it is scaled into place."""


@dataclass(frozen=True)
class DisplayDesign:
    """A display's layout. Lengths are in heights of its main row's digits."""

    cells: int
    pitch: float
    glowing: bool = False
    row_heights: tuple[float, ...] = (1,)
    row_gap: float = 0.25
    columns: int = 1
    margins: Bounds = (0.2, 0.2, 0.2, 0.2)
    """The glass left of the digits, above, right of and below them. Annunciators fill the wide ones."""
    numbers_only: bool = False

    @classmethod
    def random(cls, rng: Rng, *, plain: bool = False) -> "DisplayDesign":
        """A `plain` display has one row, which shows a number."""
        cells = rng.weighted({2: 3, 3: 18, 4: 19, 5: 11, 6: 21, 7: 20, 8: 11, 9: 3, 10: 1})
        glowing = rng.chance(0.62 if cells < 5 else 0.1)
        pitch = rng.uniform(0.52, 0.98) if glowing else rng.ratio(0.3, 0.9)
        rows = 1 if plain else rng.weighted({1: 35 if cells < 4 else 72, 2: 14, 3: 14, 4: 5, 5: 2})
        heights = (1, *(rng.choice([1, 1, rng.uniform(0.55, 1)]) for _ in range(rows - 1)))
        columns = 2 if cells < 5 and not plain and rng.chance(0.1) else 1
        busy = 0.15 if glowing else 0.5

        def margin(widest: float, chance: float) -> float:
            return rng.uniform(0.4, widest) if rng.chance(chance) else rng.uniform(0.03, 0.3)

        margins = (margin(1.5, busy * 0.8), margin(0.8, busy), margin(1.5, busy * 1.1), margin(0.85, busy))
        return cls(cells, pitch, glowing, heights, rng.ratio(0.06, 0.55), columns, margins, plain)

    @property
    def row_length(self) -> float:
        return self.cells * self.pitch

    @property
    def size(self) -> tuple[float, float]:
        left, top, right, bottom = self.margins
        rows = sum(self.row_heights) + self.row_gap * (len(self.row_heights) - 1)
        return left + self.row_length * self.columns + self.pitch * 1.3 * (
            self.columns - 1
        ) + right, top + rows + bottom

    @property
    def aspect(self) -> float:
        return self.size[0] / self.size[1]

    def unit(self, rng: Rng) -> str:
        if self.cells > 4 and rng.chance(0.7):
            return rng.weighted(phrases.ENERGY_UNITS | {"m³": 4, "KILOWATT HOURS": 0})
        return rng.choice(phrases.INSTRUMENT_UNITS)


def draw_display(
    sample: Sample,
    rng: Rng,
    centre: paint.Point,
    length: float,
    design: DisplayDesign,
    parts: PhotographedParts | None = None,
    *,
    blank: bool = False,
) -> Bounds:
    """Draw and annotate a display whose glass is `length` pixels long. Returns the bounds of its bezel."""
    if parts and not blank and len(design.row_heights) == 1 and design.cells > 3 and rng.chance(_PHOTOGRAPHED_SHARE):
        glass = _photographed(rng, design.cells, parts)
    else:
        glass = _glass(rng, design, float(np.clip(length / design.size[0], *_DRAWN_HEIGHTS)), blank)
    width = round(length)
    height = max(6, round(length / design.aspect))
    left = round(centre[0] - width / 2)
    top = round(centre[1] - height / 2)
    window = (left, top, left + width, top + height)
    rim = length / design.size[0] * rng.uniform(0.04, 0.35)
    bezel = paint.grown_bounds(window, rim)
    colour = rng.grey(10, rng.choice([70, 230]))
    if rng.chance(0.45):
        paint.bevel(sample.image, rng, window, colour, rim)
    elif rng.chance(0.7):
        paint.panel(sample.image, bezel, colour, rim / 2)
    paint.paste(sample.image, resized(glass.image, (width, height)), left, top)
    annotations, texts = glass.warped_labels(homography(whole_picture(glass.image), upright_quad(window)))
    if len(annotations) == 1:
        annotations[0].glass = upright_quad(window)
    sample.annotations += annotations
    sample.texts += texts
    return bezel


def _glass(rng: Rng, design: DisplayDesign, digit_height: float, blank: bool) -> Sample:
    width, height = (round(side * digit_height) for side in design.size)
    shows_unlit = rng.chance(0.55 if design.glowing else 0.3)
    masks = DisplayMasks(
        np.zeros((height, width), np.uint8), np.zeros((height, width), np.uint8) if shows_unlit else None
    )
    glass = Sample(masks.lit)
    painter = RowPainter(rng, design.pitch, glowing=design.glowing)
    left, y = design.margins[:2]
    for row_height in design.row_heights:
        for column in range(design.columns):
            right = left + design.row_length * (column + 1) + design.pitch * 1.3 * column
            area = np.array([right - design.row_length * row_height, y, right, y + row_height]) * digit_height
            content = random_number(rng, design.cells) if design.numbers_only else random_content(rng, design.cells)
            glass.annotations.append(painter.draw(masks, content, tuple(area)))
        y += row_height + design.row_gap
    _add_annunciators(glass, rng, design, painter, digit_height)
    if blank:
        masks.lit[:] = 0
        glass = Sample(masks.lit, [replace(row, legible=False) for row in glass.annotations])
    glass.image = (led if design.glowing else lcd)(rng, masks, digit_height)
    return glass


def _add_annunciators(glass: Sample, rng: Rng, design: DisplayDesign, painter: RowPainter, digit_height: float) -> None:
    """Fill each wide margin of the glass, whose picture is still the mask of what is lit."""
    height, width = glass.image.shape
    left, top, right, bottom = (margin * digit_height for margin in design.margins)
    roomy = 0.38 * digit_height
    places: list[Bounds] = []
    if right > roomy:
        places += _split((width - right * 0.95, top, width - right * 0.05, height - bottom), rng.choice([1, 2, 2]), 1)
    if bottom > roomy:
        places += _split((width * 0.03, height - bottom * 0.9, width * 0.97, height - bottom * 0.1), 1, 3)[::-1]
    if top > roomy:
        places += _split((width * 0.03, top * 0.1, width * 0.97, top * 0.9), 1, 3)
    if left > roomy:
        places += _split((left * 0.08, top, left * 0.95, height - bottom), rng.choice([1, 2, 3]), 1)
    unit_place = rng.choice(places[:2]) if places and rng.chance(0.8) else None
    font = rng.choice(fonts.FONTS)
    for place in places:
        size = min((place[3] - place[1]) * rng.uniform(0.5, 0.9), digit_height * 0.6)
        centre = ((place[0] + place[2]) / 2, rng.uniform(place[1] + size / 2, place[3] - size / 2))
        room = (place[2] - place[0]) * 0.95
        if place is unit_place:
            write(glass, design.unit(rng), centre, size, _LIT, font, room, role=TextRole.UNIT)
        elif rng.chance(0.65):
            _add_annunciator(glass, rng, painter, centre, size, room, font)


def _split(bounds: Bounds, rows: int, columns: int) -> list[Bounds]:
    xs = np.linspace(bounds[0], bounds[2], columns + 1).tolist()
    ys = np.linspace(bounds[1], bounds[3], rows + 1).tolist()
    return [(xs[x], ys[y], xs[x + 1], ys[y + 1]) for y in range(rows) for x in range(columns)]


def _add_annunciator(
    glass: Sample, rng: Rng, painter: RowPainter, centre: tuple[float, float], size: float, room: float, font: str
) -> None:
    mask = glass.image
    match rng.weighted({"caption": 4, "boxed": 2, "number": 4, "icon": 2, "bars": 1}):
        case "caption":
            write(glass, phrases.filled(rng, rng.choice(_CAPTIONS)), centre, size * 0.8, _LIT, font, room)
        case "boxed":
            words = phrases.filled(rng, rng.choice(["R", "Y", "B", "L#", "I#", "T#", "CUM", "M"]))
            reach = min(room / 2, size * 0.4 * len(words))
            paint.panel(mask, paint.grown_bounds(centre * 2, reach, size * 0.6), _LIT)
            paint.text(mask, words, centre, size * 0.85, (0, 0, 0), font, reach * 1.7)
        case "number":
            # Register codes and clocks are drawn as the reading is, but they are not annotated.
            content = phrases.filled(rng, rng.choice(_SMALL_NUMBERS))
            reach = min(room / 2, size * 0.28 * len(content))
            area = paint.grown_bounds(centre * 2, reach, size / 2)
            painter.draw(DisplayMasks(mask, None), content, area, may_shrink=False)
        case "icon":
            paint.strokes(mask, centre + rng.arrays.uniform(-0.45, 0.45, (1, 4, 2)) * size, _LIT, size * 0.08)
            draw_stamp(mask, rng, centre, min(size, room) / 2, _LIT)
        case _:
            for x in np.linspace(-0.4, 0.4, rng.randint(2, 7)) * room + centre[0]:
                paint.polygon(mask, np.array([(-0.2, -0.2), (0.2, -0.2), (0, 0.3)]) * size + (x, centre[1]), _LIT)


def _photographed(rng: Rng, count: int, parts: PhotographedParts) -> Sample:
    reading = rng.digits(count)
    crops = [resized(rng.choice(parts.segments[digit]), (48, 64)) for digit in reading]
    row: Array = np.hstack([cv2.convertScaleAbs(crop, alpha=130 / (crop.mean() + 1)) for crop in crops])
    cells = np.vstack([upright_quad((index * 48, 3, (index + 1) * 48, 61)) for index in range(count)])
    return Sample(row, [Annotation("display", Kind.DIGITS, whole_picture(row), reading, cells=cells)])
