"""Reading a photo for the window, on a worker's thread."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from meterstudio.imaging.decoding import read_file
from meterstudio.project.model import Kind, LabelClass, Scale
from meterstudio.reading.model import Model
from meterstudio.reading.picture import Picture
from meterstudio.reading.results import Result


@dataclass(frozen=True)
class Request:
    source: Path | bytes
    name: str
    model_folder: Path
    classes: tuple[LabelClass, ...]
    cut_to: Kind | None
    dial_range: tuple[float, float] | None


_load = lru_cache(maxsize=1)(Model.load)


def read(request: Request) -> list[Result]:
    model = _load(request.model_folder).for_classes(request.classes)
    if request.dial_range:
        model = model.with_scale(Kind.DIAL, Scale(None, None, None, *request.dial_range))
    content = read_file(request.source) if isinstance(request.source, Path) else request.source
    return model.read(Picture(content, request.name), request.cut_to)
