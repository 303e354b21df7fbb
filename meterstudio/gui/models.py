"""The one model that the window has loaded. Its tabs take turns with it, since each costs about 100 MB."""

from functools import lru_cache
from pathlib import Path

from meterstudio.methods.description import Description
from meterstudio.project.model import LabelClass
from meterstudio.reading.model import Model
from meterstudio.reading.runner import OnnxRunner

_runner = lru_cache(maxsize=1)(OnnxRunner)


def shared_model(folder: Path, classes: tuple[LabelClass, ...]) -> Model:
    """Its description is read afresh, since the review threshold may have been changed."""
    return Model(Description.load(folder), _runner(folder, 1)).for_classes(classes)
