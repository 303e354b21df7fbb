"""What every recognizer is, takes and gives."""

from dataclasses import dataclass, field, replace
from typing import Protocol

from meterstudio.imaging.geometry import Array, extent
from meterstudio.inference.detectors.base import Detection
from meterstudio.inference.doubts import Doubt, Doubted
from meterstudio.inference.lazy_image import LazyImage
from meterstudio.kinds import LabelClass, Scale
from meterstudio.project.dial_points import DialPoints

CUT_OUT_UPRIGHT_LOGIT = 4
"""The log-odds that a picture which was cut to one row shows it the right way up."""


@dataclass(frozen=True)
class Region:
    """The part of a photo that a recognizer is asked to read: a detection, or the whole of a cut-out."""

    quad: Array
    """Its corners (4, 2), in pixels of the upright photo."""
    upright_logit: float = 0
    """The log-odds, from the surroundings, that a row reads in the quad's direction and not the opposite one."""
    is_cut_out: bool = False
    """The quad is exact, so it is neither refined nor doubted for lying at the photo's edge."""
    is_axis_aligned: bool = False
    """The detector finds no angles, so a row may lie either way in the quad."""
    min_support: float = 0
    """With less support the result is left out, so a recognizer that cannot reach this may stop early."""
    already_read: tuple[Array, ...] = ()
    """The exact quads of rows that have been read. A box that turns out to be one of them need not be read again."""

    def pixels(self, image: LazyImage, long_side: float) -> tuple[Array, Array]:
        """The photo, decoded so that this region is `long_side` pixels long, and the factors to the photo's pixels."""
        return image.showing(max(extent(self.quad)[:2]), long_side)


@dataclass
class Reading(Doubted):
    """What a recognizer made of a region. Fields that `Result` has too mean the same here."""

    text: str | None = None
    value: float | None = None
    evidence: float = 1
    doubts: tuple[Doubt, ...] = ()
    scale: Scale = Scale()
    """The parts of its scale that do not come from its class."""
    support: float = 1
    """The share of its score that the detection keeps, now that it has been seen from close by."""
    quad: Array | None = None
    """More exact corners than the region's, in pixels of the upright photo."""
    other_side: str | None = None
    is_clear_counter: bool = False
    is_display: bool = False
    """Whether the digit reader takes the row for an electronic display, and not for wheels."""
    fraction: float | None = None
    dial: DialPoints | None = None
    characters: list[Detection] = field(default_factory=list)
    """Boxes on single characters, whose classes are `ModelConfig.characters`."""
    alternatives: dict[str, float] = field(default_factory=dict)


class Recognizer(Protocol):
    """Reads the boxes of one kind. It is built from a model's config and runner."""

    def __call__(self, image: LazyImage, at: Region, label_class: LabelClass) -> Reading:
        """Read one region. A reading with neither text nor fraction has a doubt that says why."""


class Unrefined:
    """Reads as another recognizer does, but leaves the detector's box and score as they are."""

    def __init__(self, recognizer: Recognizer) -> None:
        self._recognizer = recognizer

    def __call__(self, image: LazyImage, at: Region, label_class: LabelClass) -> Reading:
        reading = self._recognizer(image, replace(at, min_support=0), label_class)
        return replace(reading, quad=None, support=1)
