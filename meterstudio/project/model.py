"""What a project holds. Everything is immutable, so an edit is a new value and undoing it is keeping the old one."""

import math
from dataclasses import dataclass, field, replace
from enum import StrEnum

from meterstudio.kinds import Scale, new_id
from meterstudio.project.dial_points import DialPoints
from meterstudio.project.dial_points import Point as Point
from meterstudio.project.history import History


class Origin(StrEnum):
    """Who made a box. `project.rules` says which may replace which."""

    PERSON = "person"
    """A label: a person drew, imported or accepted it. Only these train and are exported."""
    DRAFT = "draft"
    """A person's work that is not confirmed yet, such as a table's reading or a suggestion that they moved."""
    MODEL = "model"
    """A model's suggestion that nobody has touched."""


class Status(StrEnum):
    """How far the labelling of a photo has come."""

    UNLABELLED = "unlabelled"
    LABELLED = "labelled"
    EMPTY = "empty"
    CHECKED = "checked"


@dataclass(frozen=True, slots=True)
class Box:
    """A rectangle in pixels of the upright photo, turned about its centre by `angle` degrees clockwise."""

    class_id: str
    x: float
    y: float
    width: float
    height: float
    angle: float | None = None
    reading: str | None = None
    unreadable: bool = False
    outline: tuple[Point, ...] = ()
    scale: Scale = Scale()
    origin: Origin = Origin.PERSON
    id: str = field(default_factory=new_id)
    confidence: float | None = None
    """The model's confidence from 0 to 1, for a box of `Origin.MODEL`."""
    unplaced: bool = False
    """A draft whose reading came without a box, so that its position is only a guess."""
    dial: DialPoints | None = None
    """Where a dial's pivot, needle and scale are, if a model or a person has marked them."""

    @property
    def suggested(self) -> bool:
        """Whether it still waits for a person to accept it."""
        return self.origin is not Origin.PERSON

    @property
    def accepted(self) -> "Box":
        """The same box as a person's label."""
        return replace(self, origin=Origin.PERSON, confidence=None, unplaced=False) if self.suggested else self

    @property
    def drafted(self) -> "Box":
        """The same box as a draft."""
        return replace(self, origin=Origin.DRAFT, confidence=None)

    @property
    def is_read(self) -> bool:
        """Whether it has a reading, or is marked as unreadable."""
        return bool(self.reading) or self.unreadable

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> list[Point]:
        """Top left, top right, bottom right and bottom left, as the box is read."""
        cos, sin = math.cos(math.radians(self.angle or 0)), math.sin(math.radians(self.angle or 0))
        x, y = self.centre
        offsets = [(dx * self.width / 2, dy * self.height / 2) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        return [(x + dx * cos - dy * sin, y + dx * sin + dy * cos) for dx, dy in offsets]

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of the upright rectangle around it."""
        if not self.angle:
            return self.x, self.y, self.x + self.width, self.y + self.height
        xs, ys = zip(*self.corners, strict=True)
        return min(xs), min(ys), max(xs), max(ys)


@dataclass(frozen=True, slots=True)
class Labels:
    """All that people and models have said about one photo."""

    boxes: tuple[Box, ...] = ()
    checked: bool = False
    """A person has confirmed the photo: with boxes it is checked, and with none it is empty."""
    meter_id: str | None = None
    covers: tuple[str, ...] = ()
    """The classes that there were when a person last labelled the photo. It is no negative for any other."""
    revisions: tuple[str, ...] = ()
    """This revision's ancestors and then itself, for merging copies of a project."""
    reserved: bool = False
    """Kept for testing: it neither trains nor validates."""
    history: History = ()
    """The changes to single boxes and facts, by which two revisions are merged."""

    @property
    def revision(self) -> str:
        return self.revisions[-1] if self.revisions else ""

    @property
    def human_part(self) -> tuple[list[Box], bool, str | None, bool]:
        """What people decided, as against what models suggested."""
        return self.protected_boxes, self.checked, self.meter_id, self.reserved

    @property
    def protected_boxes(self) -> list[Box]:
        """The boxes that hold a person's work: labels and drafts."""
        return [box for box in self.boxes if box.origin is not Origin.MODEL]

    @property
    def human_boxes(self) -> list[Box]:
        """The confirmed labels."""
        return [box for box in self.boxes if box.origin is Origin.PERSON]

    @property
    def status(self) -> Status:
        if self.human_boxes:
            return Status.CHECKED if self.checked else Status.LABELLED
        return Status.EMPTY if self.checked and not self.protected_boxes else Status.UNLABELLED


@dataclass(frozen=True, slots=True)
class Photo:
    """A photo's entry in the catalogue. Its width and height are those of the upright photo."""

    id: str
    """A hash of the file as it was added."""
    name: str
    folder: str
    path: str
    """Relative to the project, or absolute for a photo linked in place."""
    width: int
    height: int
    taken: str
    """When it was taken, or else when its file was last changed, in ISO 8601."""
    dhash: str
    """A 256-bit difference hash in hex, by which near-duplicates are told. On disk it is called `look`."""
    removed: bool = False
    """Its file and labels stay, so that it can be brought back."""
    stamp: str = ""
    """A linked file's size and time of change when it was linked."""

    @property
    def is_linked(self) -> bool:
        """Whether its file lies outside the project, by a path of either POSIX or Windows."""
        return self.path.startswith("/") or self.path[1:2] == ":"
