"""What the trainer needs of a method's heavy half."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Protocol

from torch import nn

from meterstudio.engine.sources import Source
from meterstudio.engine.tasks.task import Task
from meterstudio.methods.description import Description
from meterstudio.methods.registry import Method
from meterstudio.project.snapshot import Snapshot


class Recipe(Protocol):
    description: Description
    networks: dict[str, nn.Module]
    tasks: list[Task]
    validation_sources: dict[str, Source]
    optional: list[str]
    """Networks that work untrained, so that their starting weights may be the better choice."""

    def load_more(self, seconds: float) -> None: ...


def recipe_for(method: Method, folder: Path, snapshot: Snapshot, seconds: float, warn: Callable[[str], None]) -> Recipe:
    """Set a method up for a project, spending about `seconds` on its first photos."""
    return import_module(method.recipe).prepare(folder, snapshot, seconds, warn)
