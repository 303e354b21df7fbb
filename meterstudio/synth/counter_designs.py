"""How the makers of water, gas and electricity meters build a counter and mark its decimals."""

from dataclasses import dataclass
from enum import Enum, auto

from meterstudio.synth import paint, phrases
from meterstudio.synth.rng import Colour, Rng
from meterstudio.synth.wheels import WheelColours


class Utility(Enum):
    WATER = auto()
    GAS = auto()
    ELECTRICITY = auto()
    EVENTS = auto()
    """A short counter of discharges, operations or hours."""


class DecimalMark(Enum):
    RED_INK = auto()
    RED_WHEELS = auto()
    INVERTED_WHEELS = auto()
    FRAME = auto()
    COMMA = auto()
    NONE = auto()


# Each table gives how common an option is. A layout is (wheels, decimals).
_LAYOUTS = {
    Utility.WATER: {(8, 3): 50, (5, 0): 24, (4, 0): 5, (6, 0): 4, (7, 0): 1, (7, 3): 5, (7, 2): 5, (6, 2): 4, (6, 1): 4}
    | {(8, 4): 2, (9, 4): 1, (9, 3): 1, (5, 1): 2, (8, 2): 1},
    Utility.GAS: {(8, 3): 60, (7, 3): 12, (7, 2): 8, (6, 2): 6, (8, 2): 6, (6, 1): 3, (5, 1): 3, (4, 0): 3, (9, 3): 1},
    Utility.ELECTRICITY: {(5, 1): 24, (6, 1): 28, (7, 1): 15, (5, 0): 20, (6, 0): 7, (4, 0): 4, (7, 2): 3, (6, 2): 2},
    Utility.EVENTS: {(2, 0): 4, (3, 0): 3, (4, 0): 2, (7, 2): 1, (6, 1): 1},
}
_MARKS = {
    Utility.WATER: {DecimalMark.RED_INK: 60, DecimalMark.RED_WHEELS: 26, DecimalMark.FRAME: 8, DecimalMark.COMMA: 3},
    Utility.GAS: {DecimalMark.FRAME: 55, DecimalMark.RED_WHEELS: 35, DecimalMark.RED_INK: 7, DecimalMark.COMMA: 2},
    Utility.ELECTRICITY: {DecimalMark.FRAME: 32, DecimalMark.RED_WHEELS: 18, DecimalMark.RED_INK: 15}
    | {DecimalMark.INVERTED_WHEELS: 32, DecimalMark.COMMA: 3},
    Utility.EVENTS: {DecimalMark.RED_WHEELS: 1, DecimalMark.INVERTED_WHEELS: 1},
}
_CHANCE_OF_DARK_WHEELS = {Utility.WATER: 0.17, Utility.GAS: 0.88, Utility.ELECTRICITY: 0.85, Utility.EVENTS: 0.7}


@dataclass(frozen=True)
class CounterDesign:
    utility: Utility
    wheels: int
    decimals: int
    """How many wheels follow the point in the reading."""
    marked_wheels: int
    """How many of the last wheels look different. Some registers mark wheels that are not decimals."""
    mark: DecimalMark
    aspect: float
    """The window's length over its height."""
    dark_wheels: bool
    has_band: bool
    """Whether the window is set in a dark band."""

    @classmethod
    def random(cls, rng: Rng, utility: Utility | None = None) -> "CounterDesign":
        utility = utility or rng.weighted(
            {Utility.WATER: 45, Utility.GAS: 22, Utility.ELECTRICITY: 29, Utility.EVENTS: 5}
        )
        wheels, decimals = rng.weighted(_LAYOUTS[utility])
        marked_wheels = decimals
        mark = rng.weighted(_MARKS[utility]) if decimals else DecimalMark.NONE
        if utility is Utility.WATER and rng.chance(0.09):
            # Black wheels after white ones are decimals on some registers and units on others, so the reader must
            # learn to be unsure of them.
            wheels, marked_wheels = rng.choice([(6, 1), (6, 1), (6, 2), (6, 2), (7, 2), (7, 3)])
            decimals = marked_wheels if rng.chance(0.8 if marked_wheels == 1 else 0.25) else 0
            mark = DecimalMark.INVERTED_WHEELS
        elif wheels == 8 and rng.chance(0.02):
            mark = DecimalMark.NONE
            decimals = rng.choice([decimals, decimals, 0])
        pitch = rng.uniform(0.55, 1.05) if rng.chance(0.75) else rng.uniform(0.9, 1.4)
        dark_wheels = rng.chance(_CHANCE_OF_DARK_WHEELS[utility])
        has_band = rng.chance(0.6 if dark_wheels else 0.08)
        return cls(utility, wheels, decimals, marked_wheels, mark, wheels * pitch, dark_wheels, has_band)

    def unit(self, rng: Rng) -> str:
        return rng.weighted(phrases.ENERGY_UNITS if self.utility is Utility.ELECTRICITY else phrases.WATER_UNITS)

    def colours(self, rng: Rng) -> tuple[WheelColours, WheelColours]:
        """Of the ordinary wheels, and of the marked ones."""
        white = rng.grey(150, 255, 10)
        black = rng.grey(5, 75, 8) if rng.chance(0.96) else rng.colour((0.55, 0.68), (0.5, 0.9), (0.25, 0.6))
        whole = WheelColours(black, white) if self.dark_wheels else WheelColours(white, black)
        match self.mark:
            case DecimalMark.RED_INK:
                ground = black if self.dark_wheels and rng.chance(0.3) else white
                # Red ink fades.
                return whole, WheelColours(
                    ground, paint.mix(marking_red(rng), ground, rng.uniform(-0.2, 0.6) ** 2 * 1.6)
                )
            case DecimalMark.RED_WHEELS:
                red = paint.shade(marking_red(rng), rng.uniform(0.6, 1))
                return whole, WheelColours(
                    red, paint.mix(white, red, rng.uniform(0, 0.7) ** 2) if rng.chance(0.93) else black
                )
            case DecimalMark.INVERTED_WHEELS:
                return whole, WheelColours(whole.ink, whole.ground)
            case _:
                return whole, whole


def marking_red(rng: Rng) -> Colour:
    """The red of decimals: from wine to orange, and now and then faded to pink."""
    return rng.colour((-0.05, 0.055), (0.45, 0.97), (0.42, 0.97))
