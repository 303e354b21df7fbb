"""Whole meters with counters or displays, seen square on."""

import numpy as np

from meterstudio.imaging.geometry import Array, Bounds, extent
from meterstudio.inference.text_roles import TextRole
from meterstudio.synth import fittings, fonts, paint
from meterstudio.synth.counter_designs import CounterDesign, DecimalMark, Utility
from meterstudio.synth.counters import draw_counter
from meterstudio.synth.displays import DisplayDesign, draw_display
from meterstudio.synth.gauges import draw_sub_dial
from meterstudio.synth.nameplates import Nameplate
from meterstudio.synth.photographed import PhotographedParts
from meterstudio.synth.printing import draw_screw, draw_stamp, draw_star, write
from meterstudio.synth.rng import Colour, Rng
from meterstudio.synth.sample import Meter, Sample

Design = CounterDesign | DisplayDesign


def plate_colour(rng: Rng, design: Design) -> Colour:
    """Faces are mostly white or silver. Instruments with displays are often dark."""
    if rng.chance(0.86 if isinstance(design, CounterDesign) else 0.35 if design.glowing else 0.62):
        return rng.grey(140, 255, 10)
    return rng.grey(5, 90) if rng.chance(0.65) else rng.colour()


def add_reading(
    plate: Nameplate, rng: Rng, centre: Array, length: float, design: Design, parts: PhotographedParts | None
) -> float:
    """Draw a counter or display with its unit, and return the height of its main row."""
    sample = plate.sample
    first = len(sample.annotations)
    if isinstance(design, CounterDesign):
        bounds = draw_counter(sample, rng, centre, length, design, plate.ground, parts)
    else:
        bounds = draw_display(sample, rng, centre, length, design, parts, blank=rng.chance(0.025))
    plate.reserve(bounds)
    height = extent(sample.annotations[first].quad)[1]
    if rng.chance(0.15):
        # A logo or approval mark stands in line with the digits, and is as large.
        side = rng.choice([-1, -1, 1])
        x = bounds[0 if side < 0 else 2] + side * height * rng.uniform(0.55, 0.9)
        plate.reserve(paint.grown_bounds((x, centre[1], x, centre[1]), height * 0.5))
        draw_stamp(sample.image, rng, (x, centre[1]), height * rng.uniform(0.3, 0.5), plate.ink)
    if rng.chance(0.1 if any(line.role is TextRole.UNIT for line in sample.texts) else 0.8):
        plate.add_unit(design.unit(rng), bounds, height * rng.uniform(0.3, 0.85))
    return height


def _round_case(rng: Rng, side: int) -> tuple[Meter, Array, float]:
    """An empty round meter, its centre, and the radius of its face."""
    brass = rng.colour((0.08, 0.14), (0.2, 0.7), (0.4, 0.85))
    case = rng.choice([brass, brass, rng.grey(15, 240), rng.grey(150, 240), rng.colour((0.55, 0.65), (0.5, 0.9))])
    meter = Meter(paint.plain(side, side, case), body=np.zeros((side, side), np.uint8))
    centre = np.array([side / 2, side / 2])
    paint.disc(meter.body, centre, side * 0.49, (255,))
    radius = side * rng.uniform(0.33, 0.46)
    for ring in np.linspace(side * 0.49, radius, 7):
        colour = paint.shade(case, rng.uniform(0.4, 1.35))
        paint.disc(meter.image, centre + rng.arrays.normal(0, side * 0.003, 2), ring, colour)
    return meter, centre, radius


def tidy_water_meter(rng: Rng, side: int, serial: str | None = None) -> Meter:
    """An eight-wheel meter laid out as a maker would, for the sample projects."""
    meter, centre, radius = _round_case(rng, side)
    plate, ink, font = rng.grey(225, 255, 4), rng.grey(15, 50), rng.choice(fonts.FONTS)
    paint.disc(meter.image, centre, radius, plate)
    accent = rng.choice([(25, 80, 170), (190, 40, 40), ink])
    maker = rng.choice(["AQUALUX", "HYDRANO", "FLOWMET", "RIVERA"])
    write(meter, maker, centre + (0, -0.72 * radius), radius * 0.12, accent, "Inter-SemiBold.otf", radius)
    number = f"No {serial or rng.digits(8)}"
    write(meter, number, centre + (0, -0.53 * radius), radius * 0.08, ink, font, role=TextRole.SERIAL)
    for row, line in enumerate(["Q3 2.5 m³/h", "R80-H  T50", "MAP 16", f"CE M{rng.randint(18, 26)}"]):
        place = centre + np.array([-0.5 + 0.02 * row, 0.14 + 0.13 * row]) * radius
        write(meter, line, place, radius * 0.055, ink, font)
    draw_star(meter.image, rng, centre + (0, 0.22 * radius), radius * 0.13)
    draw_sub_dial(Sample(meter.image), rng, centre + np.array([0.45, 0.42]) * radius, radius * 0.25, ink)
    write(meter, "m³", centre + np.array([0.8, -0.2]) * radius, radius * 0.1, ink, font, role=TextRole.UNIT)
    aspect = rng.uniform(5.4, 6.6)
    design = CounterDesign(Utility.WATER, 8, 3, 3, DecimalMark.RED_INK, aspect, dark_wheels=False, has_band=False)
    draw_counter(meter, rng, centre + np.array([-0.07, -0.2]) * radius, radius * 1.35, design, plate)
    return meter


def round_meter(rng: Rng, side: int, parts: PhotographedParts | None = None) -> Meter:
    """A water meter, or now and then a round electricity meter or digital gauge."""
    meter, centre, radius = _round_case(rng, side)
    is_water = rng.chance(0.75)
    design = CounterDesign.random(rng, Utility.WATER) if is_water else random_design(rng, 0.4)
    ground = plate_colour(rng, design)
    paint.disc(meter.image, centre, radius, ground)
    free = np.zeros((side, side), np.uint8)
    paint.disc(free, centre, radius * 0.96, (255,))
    plate = Nameplate(meter, rng, free, ground)
    if rng.chance(0.3):
        paint.disc(meter.image, centre, radius * 0.95, rng.choice([plate.ink, rng.red(), rng.colour()]), radius * 0.02)
    length = radius * min(1.55, rng.uniform(0.35, 0.8) + design.aspect * 0.11, design.aspect * 0.8)
    # A multi-jet meter has a short counter at its top, and a ring of sub-dials fills the rest of its face.
    is_multi_jet = is_water and isinstance(design, CounterDesign) and design.wheels <= 6 and rng.chance(0.6)
    if is_multi_jet:
        length = min(length, radius * rng.uniform(0.8, 1.15))
        level = rng.uniform(-0.55, -0.35)
    else:
        level = rng.uniform(-0.48, -0.1) if rng.chance(0.75) else rng.uniform(-0.1, 0.42)
    add_reading(plate, rng, centre + np.array([rng.uniform(-0.12, 0.03), level]) * radius, length, design, parts)
    if is_multi_jet:
        fittings.add_ring_of_dials(plate, rng, centre, radius, parts)
    elif is_water:
        fittings.add_flow_dials(plate, rng, centre, radius)
    if rng.chance(0.2):
        fittings.add_round_seal(plate, rng, centre, radius)
    if rng.chance(0.8):
        plate.add_serial(radius * rng.uniform(0.06, 0.13))
    plate.fill(radius * rng.uniform(0.045, 0.08), rng.uniform(0.5, 1))
    if rng.chance(0.4):
        gasket = radius * rng.uniform(0.04, 0.14)
        paint.disc(meter.image, centre, radius + gasket / 2, rng.grey(5, 80), gasket)
    if rng.chance(0.2):
        fittings.engrave_rim(meter, rng, centre, radius)
    if rng.chance(0.25):
        fittings.add_hinge(meter, rng, centre, radius)
    return meter


def random_design(rng: Rng, counters: float) -> Design:
    """`counters` is the chance of wheels rather than a display."""
    return CounterDesign.random(rng) if rng.chance(counters) else DisplayDesign.random(rng)


def boxed_meter(rng: Rng, side: int, parts: PhotographedParts | None = None) -> Meter:
    """An electricity or gas meter, or a panel or handheld instrument."""
    design = random_design(rng, 0.36)
    ground = plate_colour(rng, design)
    meter, face = _box_case(rng, side, ground)
    free = np.zeros(meter.body.shape, np.uint8)
    paint.panel(free, paint.grown_bounds(face, -3), (255,))
    plate = Nameplate(meter, rng, free, ground)
    width, height = face[2] - face[0], face[3] - face[1]
    rows, columns = 1, 1
    if rng.chance(0.22 if isinstance(design, DisplayDesign) and len(design.row_heights) == 1 else 0.04):
        rows, columns = rng.choice([(2, 1), (2, 1), (3, 1), (2, 2), (1, 2)])
    length = min(width / columns * rng.uniform(0.38, 0.85), height / rows * rng.uniform(0.45, 0.8) * design.aspect)
    slack = np.array([width / columns - length, height / rows - length / design.aspect])
    shift = slack * (rng.within(0.2), rng.uniform(-0.35, 0.3))
    for row in range(rows):
        for column in range(columns):
            centre = np.array([face[0] + width * (column + 0.5) / columns, face[1] + height * (row + 0.5) / rows])
            add_reading(plate, rng, centre + shift, length, design, parts)
    size = min(width, height * 1.4)
    if isinstance(design, CounterDesign) and design.utility is Utility.ELECTRICITY:
        _add_disc_slot(plate, rng, size)
    for _ in range(rng.weighted({0: 2, 1: 7, 2: 1})):
        plate.add_serial(size * rng.uniform(0.03, 0.075))
    plate.fill(size * rng.uniform(0.022, 0.045), rng.uniform(0.15, 1))
    return meter


def _box_case(rng: Rng, side: int, ground: Colour) -> tuple[Meter, Bounds]:
    """An empty case with a face of the colour `ground`, and the bounds of that face."""
    aspect = rng.ratio(0.65, 1.9)
    width, height = round(side * min(1, aspect)), round(side / max(1, aspect))
    case = rng.choice([ground, rng.grey(10, 245, 10), rng.grey(10, 245, 10), rng.colour()])
    meter = Meter(paint.plain(width, height, case), body=np.zeros((height, width), np.uint8))
    rounding = min(width, height) * rng.ratio(0.01, 0.22)
    paint.panel(meter.body, (1, 1, width - 1, height - 1), (255,), rounding)
    border = min(width, height) * rng.uniform(0.04, 0.16)
    terminals = height * rng.uniform(0.1, 0.3) if aspect < 1 and rng.chance(0.6) else 0
    face = (border, border, width - border, height - border - terminals)
    for inset in sorted(rng.arrays.uniform(0, 1, rng.randint(1, 6)), reverse=True):
        colour = paint.shade(case, rng.uniform(0.35, 1.4)) if rng.chance(0.75) else rng.grey(0, 255)
        paint.panel(
            meter.image, paint.grown_bounds(face, border * inset), colour, rounding, border * rng.ratio(0.03, 0.4)
        )
    paint.panel(meter.image, face, ground, rounding * 0.4)
    for x in np.linspace(0.2, 0.8, rng.randint(2, 6)) * width if terminals else ():
        draw_screw(meter.image, rng, (x, height - (border + terminals) / 2), min(terminals * 0.3, width * 0.05))
    return meter, face


def _add_disc_slot(plate: Nameplate, rng: Rng, size: float) -> None:
    """The slot that shows the edge of an induction meter's disc."""
    reach = np.array([rng.uniform(0.2, 0.35), rng.uniform(0.02, 0.06)]) * size
    centre = plate.find_room(2.1 * reach[0], 2.6 * reach[1])
    if centre is not None:
        image = plate.sample.image
        paint.panel(image, np.r_[centre - reach, centre + reach], rng.grey(5, 70), reach[1] * rng.random())
        paint.strokes(image, [[centre - (reach[0] * 0.9, 0), centre + (reach[0] * 0.9, 0)]], rng.grey(120, 230), 2)
