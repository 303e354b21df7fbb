"""What is stored of a round: its photos, what the model saw in each, and which rows a person has checked.

A checked reading itself is not here. It is the photo's label.
"""

import sys
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum
from typing import ClassVar, Self

from meterstudio.kinds import Kind, new_id
from meterstudio.project import xml
from meterstudio.project.model import Box


class MeterFrom(StrEnum):
    """Where a photo's meter id comes from, if there is no list to look it up in."""

    FOLDER = "folder"
    NAME = "name"
    CODE = "code"


class TimeSource(StrEnum):
    """What tells when a photo was taken."""

    CAMERA = "camera"
    NAME = "name"
    FILE = "file"
    """Only the file's own time, which copying changes."""
    TYPED = "typed"


@dataclass(frozen=True, slots=True)
class Round:
    """A named set of the project's photos."""

    tag: ClassVar[str] = "round"
    page_size: ClassVar[int] = 500

    name: str
    number: int
    """Its place among the project's rounds."""
    edition: int = 0
    """The edition of the meter list's last readings that it goes by."""
    meter_from: MeterFrom | None = None
    day: date | None = None
    """About when its photos were taken, if they tell."""
    removed: bool = False
    id: str = field(default_factory=new_id)
    history: str = field(default="", compare=False)

    def element(self) -> xml.Element:
        return xml.element(
            self.tag,
            id=self.id,
            name=self.name,
            number=self.number,
            edition=self.edition,
            meter_from=self.meter_from,
            day=self.day,
            removed=self.removed,
            history=self.history or None,
        )

    @classmethod
    def from_element(cls, node: xml.Element) -> Self:
        meter_from = node.get("meter-from")
        day = node.get("day")
        return cls(
            name=node.get("name", ""),
            number=int(node.get("number", "")),
            edition=int(node.get("edition", "")),
            meter_from=MeterFrom(meter_from) if meter_from else None,
            day=date.fromisoformat(day) if day else None,
            removed=xml.flag(node, "removed"),
            id=node.get("id", ""),
            history=node.get("history", ""),
        )


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that the model read in a photo: a display, a dial, a state, a serial number or a barcode."""

    box: Box
    """With the model's class, reading, scale and confidence."""
    class_name: str
    kind: Kind
    score: float
    doubts: tuple[str, ...] = ()
    """The codes of its doubts."""
    alternatives: tuple[tuple[str, float], ...] = ()
    """The readings that the networks found plausible, each with its probability."""
    share: float | None = None
    """Where a dial's needle stands in its range, from 0 to 1."""

    def element(self) -> xml.Element:
        alternatives = [xml.text("or", text, probability=probability) for text, probability in self.alternatives]
        return xml.element(
            "finding",
            [xml.box_element(self.box), *alternatives],
            name=self.class_name,
            kind=self.kind,
            score=self.score,
            doubts=" ".join(self.doubts) or None,
            share=self.share,
        )

    @classmethod
    def from_element(cls, node: xml.Element) -> Self:
        box, *alternatives = node
        return cls(
            box=xml.box_from(box),
            class_name=sys.intern(node.get("name", "")),
            kind=Kind(node.get("kind", "")),
            score=float(node.get("score", "")),
            doubts=tuple(map(sys.intern, node.get("doubts", "").split())),
            alternatives=tuple((each.text or "", float(each.get("probability", ""))) for each in alternatives),
            share=xml.number(node, "share"),
        )


@dataclass(frozen=True, slots=True)
class Check:
    """A person has seen a row with its flags, and said which meter it is."""

    box_id: str
    meter_id: str = ""
    dismissed: bool = False
    """The box is not a meter, or its reading is not to be used."""
    start: float | None = None
    """If the meter was replaced since its last reading, what the new one started from."""
    final: float | None = None
    """What the old one last showed, if that is known."""


@dataclass(frozen=True, slots=True)
class RoundPhoto:
    """A photo in a round. One picture under two names is two of these."""

    tag: ClassVar[str] = "round-photo"
    page_size: ClassVar[int] = 25

    id: str
    photo_id: str
    name: str
    folder: str
    time: datetime
    time_source: TimeSource
    findings: tuple[Finding, ...] = ()
    checks: tuple[Check, ...] = ()
    removed: bool = False
    history: str = field(default="", compare=False)

    def check_of(self, box_id: str) -> Check | None:
        return next((check for check in self.checks if check.box_id == box_id), None)

    def element(self) -> xml.Element:
        children = [
            xml.text("time", self.time.isoformat(), source=self.time_source),
            xml.element("seen", [finding.element() for finding in self.findings]),
        ]
        for check in self.checks:
            facts = {"dismissed": check.dismissed, "start": check.start, "final": check.final}
            children.append(xml.element("check", None, id=check.box_id, meter=check.meter_id or None, **facts))
        return xml.element(
            self.tag,
            children,
            id=self.id,
            photo=self.photo_id,
            name=self.name,
            folder=self.folder or None,
            removed=self.removed,
            history=self.history or None,
        )

    @classmethod
    def from_element(cls, node: xml.Element) -> Self:
        time = next(node.iterchildren("time"))
        # What two people decided differently goes back into the queue.
        is_disputed = any(rival.get("name") == "check" for rival in node.iterchildren("rival"))
        return cls(
            id=node.get("id", ""),
            photo_id=node.get("photo", ""),
            name=node.get("name", ""),
            folder=sys.intern(node.get("folder", "")),
            time=datetime.fromisoformat(time.text or ""),
            time_source=TimeSource(time.get("source", "")),
            findings=tuple(map(Finding.from_element, next(node.iterchildren("seen")))),
            checks=() if is_disputed else tuple(map(_check_from, node.iterchildren("check"))),
            removed=xml.flag(node, "removed"),
            history=node.get("history", ""),
        )


def _check_from(node: xml.Element) -> Check:
    return Check(
        box_id=node.get("id", ""),
        meter_id=node.get("meter", ""),
        dismissed=xml.flag(node, "dismissed"),
        start=xml.number(node, "start"),
        final=xml.number(node, "final"),
    )
