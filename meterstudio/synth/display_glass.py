"""How liquid crystals and light-emitting segments look in a photo."""

import cv2
import numpy as np

from meterstudio.imaging.geometry import Array
from meterstudio.synth import paint
from meterstudio.synth.display_rows import DisplayMasks
from meterstudio.synth.rng import Colour, Rng


def _unlit_glass(masks: DisplayMasks, ground: Colour, segments: Colour, strength: float) -> Array:
    glass = paint.plain(masks.lit.shape[1], len(masks.lit), ground)
    if masks.unlit is not None:
        paint.blend(glass, segments, cv2.convertScaleAbs(masks.unlit, alpha=strength))
    return glass


def _lcd_colours(rng: Rng) -> tuple[Colour, Colour]:
    """The ground and the ink."""
    style = rng.weighted({"reflective": 50, "backlit": 42, "negative": 8})
    if style == "negative":
        ground = rng.choice([rng.colour((0.56, 0.7), (0.6, 1), (0.3, 0.95)), rng.grey(10, 70)])
        return ground, paint.mix(rng.choice([(255, 255, 255), rng.colour(value=(0.9, 1))]), (255, 255, 255), 0.5)
    if style == "backlit":
        hue = rng.choice([(0, 1), (0.22, 0.48), (0.25, 0.38), (0.05, 0.14), (0.52, 0.68)])
        ground = rng.colour(hue, (0.1, 1.0), (0.55, 1))
    else:
        ground = rng.colour((0.08, 0.55), (0, 0.28), (0.25, 0.85))
    ink = paint.shade(rng.choice([ground, ground, (70, 80, 130), (110, 110, 110)]), rng.uniform(0.05, 0.85))
    if sum(ink) > 0.85 * sum(ground):
        ink = paint.shade(ground, 0.7)
    if style == "backlit" and rng.chance(0.2):
        # An overexposed backlight leaves its segments hardly darker, only greyer.
        ink = paint.mix(ground, rng.grey(70, 170), rng.uniform(0.2, 0.6))
    return ground, ink


def lcd(rng: Rng, masks: DisplayMasks, digit_height: float) -> Array:
    """A liquid-crystal display: reflective, backlit, or light on dark."""
    lit = masks.lit
    height, width = lit.shape
    ground, ink = _lcd_colours(rng)
    glass = _unlit_glass(masks, ground, ink, rng.uniform(0.02, 0.2))
    if rng.chance(0.45):
        # Segments float above the reflector, and throw shadows on it.
        shadow = cv2.convertScaleAbs(cv2.blur(lit, (3, 3)), alpha=rng.uniform(0.1, 0.45))
        paint.blend(glass, ink, shadow, rng.within(0.07) * digit_height, rng.uniform(-0.03, 0.08) * digit_height)
    if rng.chance(0.3):
        # A bright backlight eats into the strokes.
        lit = cv2.convertScaleAbs(cv2.multiply(lit, cv2.blur(lit, (3, 3)), scale=1 / 255))
    if rng.chance(0.4):
        # Seen from aside, or under a reflection, segments fade unevenly.
        lit = cv2.multiply(lit, paint.clouds(rng, width, height, 4) // 8 * 5 + 100, scale=1 / 255)
    paint.blend(glass, ink, lit)
    if rng.chance(0.5):
        # The bezel shades the top of the glass.
        rows = (np.arange(height) / height - rng.uniform(0.03, 0.45)) * rng.ratio(2, 40)
        daylight = 1 - rng.uniform(0.15, 0.6) * (1 - np.clip(rows + 0.5, 0, 1))
        glass = (glass * daylight[:, None, None].astype(np.float32)).astype(np.uint8)
    paint.light(glass, rng, rng.uniform(0.55, 1), rng.uniform(1, 1.35), rng.randint(2, 4))
    if rng.chance(0.25):
        # A backlight leaks around the edge.
        edge = paint.mix(ground, (255, 255, 255), rng.uniform(0.3, 0.9))
        paint.panel(glass, (1, 1, width - 1, height - 1), edge, 0, digit_height * rng.uniform(0.04, 0.14))
    return glass


def led(rng: Rng, masks: DisplayMasks, digit_height: float) -> Array:
    """Light-emitting or fluorescent segments behind a dark filter."""
    hue = rng.choice([0, 0, 0, -0.06, 0.1, 0.15, 0.36, 0.45, 0.62, 0.66, rng.random()])
    glow = rng.colour((hue - 0.02, hue + 0.02), (0.7, 0.98), (0.9, 1))
    # An overexposed segment swells and turns white or yellow, and its halo keeps the colour.
    overexposed = rng.chance(0.62)
    ground = paint.shade(glow if rng.chance(0.6) else (160, 160, 180), rng.ratio(0.03, 0.45))
    if overexposed and rng.chance(0.35):
        ground = paint.shade(glow, rng.uniform(0.3, 0.85))
    exposure = rng.ratio(1.3, 4) if overexposed else rng.uniform(0.55, 1.1)
    unlit = rng.uniform(0.05, 0.42 if overexposed else 0.16)
    glass = _unlit_glass(masks, ground, rng.choice([glow, (200, 200, 210)]), unlit)
    spread = rng.uniform(0.01, 0.02 + exposure * 0.014) * digit_height
    core = cv2.GaussianBlur(masks.lit, (0, 0), spread).astype(np.float32) * (exposure / 255)
    reach = max(2, round(digit_height * rng.uniform(0.1, 0.6)))
    halo = (
        cv2.blur(cv2.blur(core, (reach, reach)), (reach, reach)) * rng.random() ** 1.5 * (1.3 if overexposed else 0.55)
    )
    light = np.minimum(core + halo, 1.3)[..., None] * np.array(glow, np.float32)
    if overexposed:
        white = np.clip((core - rng.uniform(0.45, 0.75)) * rng.ratio(1, 5), 0, 1)
        white += np.minimum(halo * rng.uniform(0, 0.3), 0.5)
        light += white[..., None] * np.array((255, 255, rng.choice([255, 90]) if hue < 0.2 else 255), np.float32)
    return cv2.add(glass, light, dtype=cv2.CV_8U)
