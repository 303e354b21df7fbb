"""What a round meter has beside its reading. The finder is taught to pass it over."""

from itertools import pairwise

import numpy as np

from meterstudio.imaging.geometry import Array, enclosing, heading, overlap
from meterstudio.inference.text_roles import TextRole
from meterstudio.synth import fonts, paint, phrases
from meterstudio.synth.gauges import draw_sub_dial
from meterstudio.synth.nameplates import Nameplate
from meterstudio.synth.photographed import PhotographedParts
from meterstudio.synth.printing import draw_star, write
from meterstudio.synth.rng import Rng
from meterstudio.synth.sample import Meter, Sample


def add_flow_dials(plate: Nameplate, rng: Rng, centre: Array, radius: float) -> None:
    """A few sub-dials and the flow star, wherever they find room."""
    count = rng.choice([0, 1, 1, 1, 2, 3, 4])
    size = radius * (rng.uniform(0.2, 0.28) if count < 3 else rng.uniform(0.15, 0.19))
    for index in range(count):
        place = centre + heading(0.33 + index * 0.115) * (radius * 0.92 - size * 1.4)
        if plate.claim(paint.grown_bounds((*place, *place), size * 0.72)):
            plate.reserve(paint.grown_bounds((*place, *place), size))
            draw_sub_dial(Sample(plate.sample.image), rng, place, size, plate.ink)
    star = radius * rng.uniform(0.08, 0.17)
    place = centre + (0, radius * rng.uniform(-0.1, 0.3))
    if plate.claim(paint.grown_bounds((*place, *place), star)):
        draw_star(plate.sample.image, rng, place, star)


def add_ring_of_dials(
    plate: Nameplate, rng: Rng, centre: Array, radius: float, parts: PhotographedParts | None
) -> None:
    """Three to five sub-dials that nearly touch, along the lower half of the face, around the flow star."""
    size = radius * rng.uniform(0.17, 0.25)
    ring = radius * rng.uniform(0.86, 0.95) - size
    step = size * rng.uniform(2.05, 2.5) / ring / (2 * np.pi)
    count = rng.randint(3, 5 if step < 0.11 else 4)
    first = max(0.24, 0.5 - step * (count - 1) / 2 - rng.uniform(0, 0.08))
    photographed = parts if rng.chance(0.4) else None
    for index in range(count):
        place = centre + heading(first + index * step) * ring
        plate.reserve(paint.grown_bounds((*place, *place), size))
        draw_sub_dial(Sample(plate.sample.image), rng, place, size, plate.ink, photographed)
    star = radius * rng.uniform(0.08, 0.15)
    place = centre + np.array([rng.within(0.15), rng.uniform(0, 0.15)]) * radius
    plate.reserve(paint.grown_bounds((*place, *place), star))
    draw_star(plate.sample.image, rng, place, star)


def add_round_seal(plate: Nameplate, rng: Rng, centre: Array, radius: float) -> None:
    """An inspector's round sticker, or a radio module's cap, which must not pass for a dial."""
    size = radius * rng.uniform(0.14, 0.3)
    place = centre + np.array([rng.within(0.4), rng.uniform(0.1, 0.5)]) * radius
    bounds = paint.grown_bounds((*place, *place), size)
    labelled = [each.quad for each in plate.sample.annotations] + [each.quad for each in plate.sample.texts]
    if any(overlap(bounds, enclosing(quad)) for quad in labelled):
        return
    plate.reserve(bounds)
    paint.disc(plate.sample.image, place, size, rng.grey(170, 255) if rng.chance(0.7) else rng.colour())
    ink, font = rng.colour(), rng.choice(fonts.FONTS)
    for line, words in enumerate((phrases.name(rng), phrases.rating(rng))):
        write(plate.sample, words, place + (0, (line - 0.5) * size * 0.5), size * 0.24, ink, font, size * 1.5)


def add_hinge(meter: Meter, rng: Rng, centre: Array, radius: float) -> None:
    """The hinge of the lid: a dark bar in sections, which is as long as a short counter."""
    outward = heading(rng.choice([0, rng.random()]))
    along = np.array([-outward[1], outward[0]]) * radius * rng.uniform(0.2, 0.4)
    rim = len(meter.image) * 0.49 - radius
    middle = centre + outward * (radius + rim * 0.6)
    colour = rng.grey(5, 70)
    for start, end in pairwise(np.linspace(-1, 1, rng.randint(2, 5))):
        section = [middle + along * (start + 0.06), middle + along * (end - 0.06)]
        paint.strokes(meter.image, [section], paint.shade(colour, rng.uniform(0.6, 1.8)), rim * 0.75)


def engrave_rim(meter: Meter, rng: Rng, centre: Array, radius: float) -> None:
    """A serial number on the case."""
    rim = len(meter.image) * 0.49 - radius
    turns = rng.random()
    place = centre + heading(turns) * (radius + rim / 2)
    ink, font = rng.grey(10, 230), rng.choice(fonts.FONTS)
    size = min(rim * 0.5, radius * 0.1)
    write(
        meter, phrases.serial(rng), place, size, ink, font, radius * 0.7, role=TextRole.SERIAL, angle=turns * 2 * np.pi
    )
