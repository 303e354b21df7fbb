"""Mechanical counters: wheels behind a window, and what is printed around it."""

from dataclasses import dataclass

import cv2
import numpy as np

from meterstudio.imaging.geometry import Array, Bounds, resized, upright_quad
from meterstudio.inference.text_roles import TextRole
from meterstudio.kinds import Kind
from meterstudio.synth import fonts, paint
from meterstudio.synth.counter_designs import CounterDesign, DecimalMark, Utility, marking_red
from meterstudio.synth.photographed import PhotographedParts
from meterstudio.synth.printing import contrasting_ink, write
from meterstudio.synth.rng import Colour, Rng
from meterstudio.synth.sample import Annotation, Sample
from meterstudio.synth.wheels import WheelColours, WheelPainter, shade_drum, wheel_positions

_PHOTOGRAPHED_SHARE = 0.2
_OVERHANG = 0.3
"""How far the wheels are drawn above and below the window, as a share of its height."""


@dataclass(frozen=True)
class _Window:
    """Where the wheels lie, in the picture's pixels."""

    lefts: list[int]
    pitch: int
    top: int
    height: int
    first_marked: int
    """The index of the first wheel that looks different, or else the number of wheels."""

    @property
    def bounds(self) -> Bounds:
        return self.lefts[0], self.top, self.lefts[-1] + self.pitch, self.top + self.height

    @property
    def split(self) -> float:
        """Where the whole units end."""
        return (self.lefts[self.first_marked - 1] + self.pitch + self.lefts[self.first_marked]) / 2


def draw_counter(
    sample: Sample,
    rng: Rng,
    centre: paint.Point,
    length: float,
    design: CounterDesign,
    plate: Colour,
    parts: PhotographedParts | None = None,
) -> Bounds:
    """Draw and annotate a counter on a face of the colour `plate`. Returns the bounds of all that was drawn."""
    window = _lay_out(rng, centre, length, design)
    positions, digits = wheel_positions(rng, design.wheels)
    bounds, ground = _draw_surround(sample, rng, window, design, plate)
    has_frame = design.mark is DecimalMark.FRAME
    if has_frame or (design.decimals and design.mark is not DecimalMark.NONE and rng.chance(0.22)):
        _draw_decimal_frame(sample.image, rng, window, ground, plain=design.mark is DecimalMark.INVERTED_WHEELS)
        if rng.chance(0.25):
            # A bezel around all the wheels leaves only a rim of the frame in view.
            bezel = paint.grown_bounds(window.bounds, window.height * rng.uniform(0.04, 0.09))
            paint.panel(sample.image, bezel, rng.choice([rng.grey(150, 255), rng.grey(5, 255)]))
    _draw_wheels(sample.image, rng, window, design, positions, ground, parts)
    if design.decimals and (
        design.mark is DecimalMark.COMMA or rng.chance(0.4 * (design.mark is not DecimalMark.NONE))
    ):
        _draw_comma(sample.image, rng, window, ground)
    if rng.chance(0.5 if design.utility is Utility.WATER else 0.12):
        _draw_lens(sample.image, rng, window)
    if rng.chance(0.05):
        _draw_sweep_hand(sample.image, rng, window)
    reading = f"{digits[: -design.decimals]}.{digits[-design.decimals :]}" if design.decimals else digits
    cells = [upright_quad((x, window.top, x + window.pitch, window.top + window.height)) for x in window.lefts]
    quad = upright_quad(window.bounds)
    sample.annotations.append(
        Annotation("counter", Kind.DIGITS, quad, reading, cells=np.vstack(cells), wheels=tuple(positions))
    )
    return bounds


def _lay_out(rng: Rng, centre: paint.Point, length: float, design: CounterDesign) -> _Window:
    first_marked = design.wheels - design.marked_wheels
    stands_apart = design.marked_wheels and rng.chance(0.45 if design.utility is Utility.ELECTRICITY else 0.25)
    gap = rng.uniform(0.08, 0.55) if stands_apart else 0
    pitch = max(6, round(length / (design.wheels + gap)))
    left = round(centre[0] - pitch * (design.wheels + gap) / 2)
    lefts = [left + index * pitch + round(gap * pitch) * (index >= first_marked) for index in range(design.wheels)]
    height = max(8, round(length / design.aspect))
    return _Window(lefts, pitch, round(centre[1] - height / 2), height, first_marked)


def _draw_surround(
    sample: Sample, rng: Rng, window: _Window, design: CounterDesign, plate: Colour
) -> tuple[Bounds, Colour]:
    """A band, frame or nothing. Returns its bounds, and the colour that the openings are cut in."""
    image, height = sample.image, window.height
    gap = height * rng.uniform(0.06, 0.45)
    outer = paint.grown_bounds(window.bounds, gap)
    ground = plate
    if design.has_band:
        ground = rng.grey(5, 65) if rng.chance(0.94) else rng.colour(value=(0.2, 0.6))
        before = height * rng.choice([0, rng.uniform(0, 1.2)])
        after = height * rng.uniform(1.3, 2.4) if rng.chance(0.7 if design.utility is Utility.GAS else 0.2) else 0
        outer = (outer[0] - before, outer[1], outer[2] + after, outer[3])
        paint.panel(image, outer, ground, gap * rng.random())
        if after:
            place = (outer[2] - after * 0.52, window.top + height / 2)
            size, font = height * rng.uniform(0.45, 0.9), rng.choice(fonts.FONTS)
            write(sample, design.unit(rng)[:4], place, size, rng.grey(170, 255), font, after * 0.8, role=TextRole.UNIT)
    else:
        ink = rng.grey(5, 90) if rng.chance(0.7) else rng.choice([marking_red(rng), rng.colour(saturation=(0.5, 1))])
        match rng.weighted({"outline": 30, "panel": 20, "bevel": 18, "none": 32}):
            case "outline":
                paint.panel(image, outer, ink, gap * rng.random(), height * rng.uniform(0.03, 0.18))
            case "panel":
                ground = rng.choice([ink, rng.grey(130, 255)])
                paint.panel(image, outer, ground, gap * rng.random())
            case "bevel":
                paint.bevel(image, rng, window.bounds, plate, gap)
    if design.utility is Utility.ELECTRICITY and rng.chance(0.5):
        outer = _draw_place_values(image, rng, window, design, outer, plate)
    return outer, ground


def _draw_place_values(
    image: Array, rng: Rng, window: _Window, design: CounterDesign, outer: Bounds, plate: Colour
) -> Bounds:
    size = window.height * rng.uniform(0.2, 0.38)
    ink, font = contrasting_ink(rng, plate), rng.choice(fonts.FONTS)
    for index, left in enumerate(window.lefts):
        power = design.wheels - design.decimals - 1 - index
        words = "1/10" if power == -1 and rng.chance(0.5) else f"{10.0**power:g}"
        paint.text(image, words, (left + window.pitch / 2, outer[3] + size), size, ink, font, window.pitch * 0.9)
    return (*outer[:3], outer[3] + 1.7 * size)


def _draw_decimal_frame(image: Array, rng: Rng, window: _Window, ground: Colour, *, plain: bool) -> None:
    """A box or bracket around the decimals: red, or if `plain` perhaps only black or white."""
    _, top, right, bottom = window.bounds
    margin = window.height * rng.uniform(0.1, 0.38)
    clearance = window.height * rng.uniform(0, 0.2) if rng.chance(0.25) else 0
    frame = (
        window.split - margin * rng.uniform(0, 0.4),
        top - margin,
        right + margin * rng.uniform(0.5, 2),
        bottom + margin,
    )
    colour = contrasting_ink(rng, ground) if rng.chance(0.8 if plain else 0.07) else marking_red(rng)
    pen = margin * rng.uniform(0.35, 1)
    match rng.weighted({"filled": 5, "outline": 3.5, "bracket": 1.5}):
        case "filled":
            paint.panel(image, frame, colour, margin * rng.random())
        case "outline":
            paint.panel(
                image, paint.grown_bounds(frame, -pen / 4, clearance - pen / 4), colour, margin * rng.random(), pen
            )
        case _:
            paint.strokes(image, [upright_quad(paint.grown_bounds(frame, clearance))], colour, pen)


def _draw_wheels(
    image: Array,
    rng: Rng,
    window: _Window,
    design: CounterDesign,
    positions: list[float],
    ground: Colour,
    parts: PhotographedParts | None,
) -> None:
    overhang = round(window.height * _OVERHANG)
    drawn_height = window.height + 2 * overhang
    whole, marked = design.colours(rng)
    separate = rng.chance(0.55)
    bar = round(window.pitch * rng.uniform(0.03, 0.2)) if separate else 0
    width = window.pitch - 2 * bar
    painter = WheelPainter(rng, width, window.height, drawn_height)
    if parts and design.mark is not DecimalMark.INVERTED_WHEELS and rng.chance(_PHOTOGRAPHED_SHARE):
        wheels = _photographed_wheels(rng, parts, design, positions, (width, window.height), overhang)
        taller = 0.0
    else:
        has_vernier = rng.chance(0.55 if design.decimals else 0.25)
        wheels = [
            painter.draw(
                position,
                marked if index >= window.first_marked else whole,
                vernier=has_vernier and index == design.wheels - 1,
            )
            for index, position in enumerate(positions)
        ]
        taller = overhang * rng.uniform(0.3, 0.95) if rng.chance(0.28) else 0

    left = window.lefts[0]
    drum = paint.plain(window.lefts[-1] + window.pitch - left, drawn_height, rng.grey(5, 70))
    openings = np.zeros(drum.shape[:2], np.uint8)
    # Seen from aside, the wheels slide behind the edges of their openings.
    parallax = rng.gauss(0, 0.05) * width
    corner = min(width, window.height) * rng.uniform(0, 0.25) * separate
    rim = rng.grey(10, 130) if rng.chance(0.45) else paint.shade(ground, rng.uniform(0.5, 1.2))
    for x, wheel in zip(window.lefts, wheels, strict=True):
        paint.paste(drum, wheel, x - left + bar + parallax, 0)
    drum = shade_drum(rng, drum, window.height, window.pitch)
    for index, x in enumerate(window.lefts):
        reach = taller if index == design.wheels - 1 else 0
        opening = (x - left + bar, overhang - reach, x - left + window.pitch - bar, overhang + window.height + reach)
        paint.panel(openings, paint.grown_bounds(opening, 0.5, 0), (255,), corner)
        if separate:
            paint.panel(drum, opening, rim, corner, window.height * 0.03)
    paint.blend(image, drum, openings, left, window.top - overhang)
    if rng.chance(0.3 if taller else 0.08):
        _draw_blank_wheel(image, rng, window, painter, rng.choice([whole, marked]))


def _photographed_wheels(
    rng: Rng,
    parts: PhotographedParts,
    design: CounterDesign,
    positions: list[float],
    size: tuple[int, int],
    overhang: int,
) -> list[Array]:
    """Photos of wheels, with their own colours replaced so that only the decimals are red."""
    is_red = design.mark in (DecimalMark.RED_INK, DecimalMark.RED_WHEELS)
    red, dark, light = marking_red(rng), rng.grey(0, 50), rng.grey(170, 255)
    wheels = []
    for index, photo in enumerate(parts.wheels(rng, positions)):
        grey = np.ascontiguousarray(resized(photo, size)[..., 1])
        grey = cv2.normalize(grey, grey, 0, 255, cv2.NORM_MINMAX)
        wheel = paint.plain(*size, red if is_red and index >= design.wheels - design.marked_wheels else dark)
        paint.blend(wheel, light, grey)
        wheels.append(cv2.copyMakeBorder(wheel, overhang, overhang, 0, 0, cv2.BORDER_REPLICATE))
    return wheels


def _draw_blank_wheel(image: Array, rng: Rng, window: _Window, painter: WheelPainter, colours: WheelColours) -> None:
    """The narrow, graduated wheel with no digit that some makers add after the last."""
    width = max(3, round(window.pitch * rng.uniform(0.25, 0.6)))
    height = round(window.height * rng.uniform(0.9, 2.2))
    wheel = paint.plain(width, height, colours.ground if rng.chance(0.75) else marking_red(rng))
    painter.graduate(wheel, width * rng.uniform(0, 0.5), colours.ink)
    paint.paste(
        image, wheel, window.bounds[2] - window.pitch * rng.uniform(0, 0.2), window.top + (window.height - height) / 2
    )


def _draw_comma(image: Array, rng: Rng, window: _Window, ground: Colour) -> None:
    height = window.height
    ink = contrasting_ink(rng, ground) if rng.chance(0.8) else marking_red(rng)
    place = np.array([window.split, window.top + height * rng.uniform(0.7, 1.2)])
    radius = height * rng.uniform(0.06, 0.12)
    paint.disc(image, place, radius, ink)
    if rng.chance(0.6):
        paint.polygon(image, place + np.array([(1, 0), (-0.3, 0), (-0.7, rng.uniform(2, 3.5))]) * radius, ink)


def _draw_lens(image: Array, rng: Rng, window: _Window) -> None:
    """Clear plastic moulded over the wheels: its edges catch the light, and it adds a faint second image."""
    height = window.height
    left, top, right, bottom = (max(0, round(edge)) for edge in paint.grown_bounds(window.bounds, 0.4 * height))
    region = image[top:bottom, left:right]
    if not region.size:
        return
    ghost = np.roll(region, (round(rng.within(0.25) * height), round(rng.within(0.15) * window.pitch)), (0, 1))
    share = rng.uniform(0, 0.2)
    region[:] = cv2.addWeighted(region, 1 - share, ghost, share, 0)
    bounds = np.subtract(window.bounds, (left, top, left, top))
    for shades in ((200, 255), (0, 90), (200, 255))[: rng.randint(1, 3)]:
        edges = np.zeros(region.shape[:2], np.uint8)
        margins = np.array([-1, -1, 1, 1]) * rng.arrays.uniform(-0.14, 0.25, 4) * height
        paint.panel(edges, bounds + margins, (255,), height * 0.1, height * rng.uniform(0.01, 0.05))
        if rng.chance(0.6):
            ribs = np.array(window.lefts) - left + rng.within(0.2) * window.pitch
            pen = rng.uniform(0.02, 0.07) * window.pitch
            paint.strokes(edges, [[(x, bounds[1]), (x, bounds[3])] for x in ribs], (255,), pen)
        patches = paint.clouds(rng, region.shape[1], len(region), rng.randint(4, 30))
        paint.blend(region, rng.grey(*shades), cv2.multiply(edges, patches, scale=rng.uniform(0.5, 1.5) / 255))


def _draw_sweep_hand(image: Array, rng: Rng, window: _Window) -> None:
    """The long red hand of a register, which may pass over the wheels."""
    left, top, right, bottom = window.bounds
    pivot = np.array([(left + right) / 2, top - window.height * rng.uniform(0.8, 1.6)])
    tip = np.array([rng.uniform(left - window.height, right + window.height), bottom + window.height])
    root = np.array([window.height * rng.uniform(0.1, 0.25), 0])
    paint.polygon(image, [pivot - root, pivot + root, tip], marking_red(rng))
