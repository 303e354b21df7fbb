"""What reading a photo gives."""

from dataclasses import dataclass, field, replace
from typing import Any

from meterstudio.inference.doubts import Doubt, Doubted
from meterstudio.inference.nameplate.classes import is_built_in
from meterstudio.kinds import LabelClass, Scale
from meterstudio.language import tr
from meterstudio.project.dial_points import DialPoints
from meterstudio.project.model import Point


@dataclass
class Result(Doubted):
    """One thing in a photo, and what it reads. Positions are in pixels of the upright photo."""

    label_class: LabelClass
    box: tuple[float, float, float, float]
    """Left, top, right and bottom of the upright enclosing box, clipped to the photo."""
    score: float
    """How sure the model is that something is there."""
    corners: list[Point] = field(default_factory=list)
    """Top left, top right, bottom right and bottom left, as its reader sees it."""
    reading: str | None = None
    value: float | None = None
    confidence: float = 0
    """The probability that the reading is right."""
    evidence: float = 0
    """What the networks made of it, from 0 to 1, before calibration."""
    needs_review: bool = True
    doubts: tuple[Doubt, ...] = ()
    """Every reason for a person to look, in order of precedence."""
    own_scale: Scale = Scale()
    """The parts of its scale that do not come from its class."""
    other_side: str | None = None
    """The other reading that a counter stands between, if it is caught turning."""
    is_clear_counter: bool = False
    """It is plainly a row of wheels and reads well, so it needs no closer look, however weakly it was detected."""
    fraction: float | None = None
    """How far a dial's needle is along its scale, from 0 to 1."""
    dial: DialPoints | None = None
    is_flipped: bool = False
    """It was read in the photo's mirror image."""
    parts: list["Result"] = field(default_factory=list)
    """The characters that a second stage found in it."""
    alternatives: dict[str, float] = field(default_factory=dict)
    """The readings that the networks found plausible, its own included, each with its probability."""

    @property
    def is_read(self) -> bool:
        """Whether it is of a kind that is read, and not only found."""
        return self.label_class.kind.spec.is_read

    @property
    def is_incidental(self) -> bool:
        """Whether it is a serial number or code that comes with the readings, and that no class asked for."""
        return is_built_in(self.label_class)

    @property
    def scale(self) -> Scale:
        """The unit, decimals and range by which its reading became its value."""
        return self.label_class.scale.overridden_by(self.own_scale)

    @property
    def unit(self) -> str | None:
        """The unit of its value."""
        return self.scale.unit

    @property
    def doubt(self) -> str | None:
        """Its first doubt, in the user's language."""
        return self.doubts[0].message(self.label_class.name) if self.doubts else None

    @property
    def text(self) -> str:
        """The reading as a person would say it, with its point and unit."""
        if self.reading is not None:
            shown = self.label_class.kind.spec.format(self.reading, self.scale)
            return f"{shown} {self.unit}" if self.unit else shown
        if self.fraction is not None:
            return tr("{fraction:.1%} of scale", fraction=self.fraction)
        return "?" if self.is_read else ""

    def mirrored(self, photo_width: float) -> "Result":
        """The same result in the photo's mirror image. Its corners still run clockwise."""

        def across(point: Point) -> Point:
            return photo_width - point[0], point[1]

        left, top, right, bottom = self.box
        return replace(
            self,
            box=(photo_width - right, top, photo_width - left, bottom),
            corners=[across(point) for point in (*self.corners[1::-1], *self.corners[:1:-1])],
            dial=self.dial and self.dial.mapped(across),
            is_flipped=not self.is_flipped,
            parts=[part.mirrored(photo_width) for part in self.parts],
        )

    def as_json(self) -> dict[str, Any]:
        """The object that `meterstudio read --json` prints."""
        kind = self.label_class.kind
        record: dict[str, Any] = {
            "class": self.label_class.name,
            "kind": str(kind),
            "box": [round(edge, 1) for edge in self.box],
            "score": round(self.score, 4),
            "reading": self.reading,
            "value": self.value,
            "unit": self.unit,
        }
        if kind.spec.is_continuous:
            record["fraction"] = None if self.fraction is None else round(self.fraction, 4)
            record["range"] = list(self.scale.range) if self.scale.range else None
        record["confidence"] = round(self.confidence, 4)
        record["needs_review"] = self.needs_review
        if self.doubts:
            record["doubt"] = self.doubt
        record["doubts"] = [str(doubt) for doubt in self.doubts]
        return record
