"""Labels as an outside file states them, before they meet a project."""

from dataclasses import dataclass, field
from pathlib import Path

from meterstudio.project.model import Box, LabelClass


@dataclass
class LabelledFile:
    path: Path
    declared_size: tuple[int, int]
    boxes: list[Box]
    empty: bool


@dataclass
class LabelSet:
    classes: list[LabelClass]
    files: list[LabelledFile] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
