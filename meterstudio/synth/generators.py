"""The samples that the starter networks learn from."""

import math

import numpy as np

from meterstudio.imaging.geometry import Array, enclosing, extent, resized, upright_quad
from meterstudio.kinds import Kind
from meterstudio.synth import fonts, meters, paint, phrases
from meterstudio.synth.augment import add_wear
from meterstudio.synth.counter_designs import CounterDesign, Utility
from meterstudio.synth.counters import draw_counter
from meterstudio.synth.displays import DisplayDesign
from meterstudio.synth.gauges import random_gauge
from meterstudio.synth.nameplates import Nameplate
from meterstudio.synth.photographed import PhotographedParts
from meterstudio.synth.places import cable, clutter, mount, pipe, reflect
from meterstudio.synth.printing import write
from meterstudio.synth.rng import Rng
from meterstudio.synth.sample import Annotation, Meter, Sample

CHARACTERS = "0123456789-"


def close_up(rng: Rng, parts: PhotographedParts | None = None, counters: float = 0.5) -> Sample:
    """One counter or display with the print around it. `counters` is the chance of a counter."""
    return _close_up_of(rng, meters.random_design(rng, counters), parts)


def _close_up_of(rng: Rng, design: meters.Design, parts: PhotographedParts | None) -> Sample:
    # Drawn at about the size at which the digit reader sees it.
    row_length, row_height = design.size if isinstance(design, DisplayDesign) else (design.aspect, 1)
    is_narrow = isinstance(design, DisplayDesign) and design.pitch < 0.5
    unit = min(rng.uniform(46, 76) if is_narrow else rng.uniform(36, 54), 340 / row_length)
    size = np.array([row_length * 1.35 + 2.4, row_height + 2.1]) * unit
    ground = meters.plate_colour(rng, design)
    sample = Sample(paint.plain(round(size[0]), round(size[1]), ground))
    if rng.chance(0.35):
        rim = size[0] * rng.uniform(0.05, 0.3)
        centre = size / 2 + (0, rng.within(unit * 2))
        colour = rng.choice([rng.grey(5, 200), rng.colour()])
        paint.disc(sample.image, centre, row_length * unit * rng.uniform(0.66, 0.9) + unit + rim / 2, colour, rim)
    plate = Nameplate(sample, rng, np.full(sample.image.shape[:2], 255, np.uint8), ground)
    meters.add_reading(plate, rng, size / 2, row_length * unit, design, parts)
    if rng.chance(0.3):
        plate.add_serial(unit * rng.uniform(0.3, 0.5))
    plate.fill(unit * rng.uniform(0.28, 0.5), rng.uniform(0.3, 1))
    _age(sample.image, rng, parts)
    # Tasks learn from the first annotation, so any of a display's rows may come first.
    rng.shuffle(sample.annotations)
    return sample


def _age(image: Array, rng: Rng, parts: PhotographedParts | None) -> None:
    """Put a face behind dirty glass, in uneven light."""
    if rng.chance(0.08):
        cable(image, rng, rng.uniform(1, 3.5))
    add_wear(image, rng, 0.85)
    if rng.chance(0.3):
        reflect(image, rng, parts, rng.uniform(0.08, 0.45))
    paint.light(image, rng, rng.uniform(0.5, 1), 1.15)


def nothing(rng: Rng) -> Sample:
    """Print and clutter, with nothing to read."""
    ground = rng.grey(120, 255) if rng.chance(0.8) else rng.grey(5, 120)
    sample = Sample(clutter(rng, (256, 256)) if rng.chance(0.4) else paint.plain(256, 256, ground))
    plate = Nameplate(sample, rng, np.full((256, 256), 255, np.uint8), ground)
    if rng.chance(0.65):
        words = phrases.serial(rng) if rng.chance(0.65) else phrases.rating(rng)
        font, spacing = rng.choice(fonts.FONTS), rng.choice([0, 0, 0.15])
        plate.reserve(write(sample, words, (128, 128), rng.uniform(14, 30), plate.ink, font, 170, spacing=spacing))
    plate.fill(rng.uniform(9, 18), rng.random())
    add_wear(sample.image, rng)
    return sample


def photo(rng: Rng, parts: PhotographedParts | None = None, side: int = 576) -> Sample:
    """Instruments in their surroundings."""
    background = clutter(rng, (side // 2, side // 2), parts)
    sample = Sample(resized(background, (side, side)), unknown=frozenset(CHARACTERS))
    count = rng.weighted({0: 2, 1: 88, 2: 10})
    for index in range(count):
        size = side * (rng.uniform(0.7, 1.15) if count == 1 else rng.uniform(0.42, 0.55))
        meter, any_way_up = _random_instrument(rng, round(max(size, 384)), parts)
        _age(meter.image, rng, parts)
        place = (0.5, 0.5) if count == 1 else (0.27 + 0.46 * index,) * 2
        centre = (place + rng.arrays.uniform(-0.04, 0.04, 2)) * side
        if rng.chance(0.5):
            end = centre + paint.arc((0, 0), side, rng.random())[0]
            pipe(sample.image, rng, centre, end, size * rng.uniform(0.12, 0.3))
        angle = rng.uniform(0, math.tau) if rng.chance(any_way_up) else rng.gauss(0, 0.1)
        mount(sample, rng, meter, centre, size, angle, rng.choice([0.4, 0.8]))
    if rng.chance(0.15):
        _stamp_time(sample, rng)
    return sample


def _random_instrument(rng: Rng, side: int, parts: PhotographedParts | None) -> tuple[Meter, float]:
    """An instrument, and the chance that it is mounted at any angle."""
    match rng.weighted({"round": 26, "boxed": 45, "gauge": 29}):
        case "round":
            return meters.round_meter(rng, side, parts), 0.4
        case "boxed":
            return meters.boxed_meter(rng, side, parts), 0.04
        case _:
            gauge = random_gauge(rng, side)
            if rng.chance(0.14):
                # Surge arrester monitors and speedometers have a small counter beside their scale.
                design = CounterDesign.random(rng, Utility.EVENTS)
                place = np.array(gauge.body.shape[::-1]) * (0.5, rng.choice([0.2, 0.28, 0.72]))
                draw_counter(gauge, rng, place, design.aspect * side * rng.uniform(0.05, 0.09), design, (200, 200, 200))
            return gauge, 0.08


def _stamp_time(sample: Sample, rng: Rng) -> None:
    """Cameras and field apps stamp the time on a photo."""
    side = len(sample.image)
    words = phrases.filled(rng, rng.choice(["20##-0#-1# 1#:##", "2#.0#.20##", "20##/0#/2# 0#:##:##"]))
    colour = rng.choice([(255, 255, 255), (255, 140, 30), rng.red()])
    place = (rng.uniform(0.3, 0.7) * side, side * 0.95)
    write(sample, words, place, side * rng.uniform(0.015, 0.04), colour, rng.choice(fonts.FONTS))


def character_photo(rng: Rng, counters: float = 0.35) -> Sample:
    """A counter or a display with one number, cut out, with a box for the row and for each character."""
    design: meters.Design = CounterDesign.random(rng)
    if not rng.chance(counters):
        design = DisplayDesign.random(rng, plain=True)
    sample = _close_up_of(rng, design, None)
    row = sample.annotations[0]
    characters = (row.reading or "").replace(".", "") if row.legible else ""
    cells = row.cells.reshape(-1, 4, 2)
    sample.annotations += [
        Annotation(name, Kind.CHARACTER, cell) for name, cell in zip(characters, cells, strict=False)
    ]
    bounds = paint.grown_bounds(enclosing(row.glass if len(row.glass) else row.quad), 8)
    length, height, _ = extent(upright_quad(bounds))
    return sample.view(upright_quad(bounds), (round(length), round(height)))
