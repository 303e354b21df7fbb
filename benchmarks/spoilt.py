"""How often a mirrored photo, or a display with a digit painted out, gives a wrong value that needs no review.

python benchmarks/spoilt.py DATA

DATA holds water, panel-digits and wild-gauges, as for accuracy.py and wild.py.
"""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click
import numpy as np
from PIL import Image, ImageOps

from meterstudio.inference.predictor import Predictor
from meterstudio.inference.result import Result
from meterstudio.kinds import Kind, Scale

Spoilt = Iterator[bool]
"""Whether each photo gave a result that is sure and wrong."""
GAUGE_TOLERANCE = 0.03
"""As a share of full scale."""


def is_fooled(results: list[Result], right: set[float]) -> bool:
    return any(each.value is not None and not each.needs_review and each.value not in right for each in results)


def labelled(folder: Path) -> Iterator[tuple[np.ndarray, list[dict]]]:
    truth = json.loads((folder / "test.json").read_bytes())
    for image in truth["images"]:
        photo = ImageOps.exif_transpose(Image.open(folder / image["file_name"])).convert("RGB")
        yield np.array(photo), [each for each in truth["annotations"] if each["image_id"] == image["id"]]


def mirrored_water(model: Predictor, data: Path) -> Spoilt:
    for photo, labels in labelled(data / "water"):
        attributes = labels[0]["attributes"]
        readings = (attributes["reading"], *attributes.get("also_accepted", "").split())
        yield is_fooled(model.read(photo[:, ::-1]), set(map(float, readings)))


def painted_panel(model: Predictor, data: Path) -> Spoilt:
    """The second of three or more digits gets the colour of the display's ground."""
    categories = json.loads((data / "panel-digits/test.json").read_bytes())["categories"]
    digit_ids = {each["id"] for each in categories if each["name"].isdigit()}
    for photo, labels in labelled(data / "panel-digits"):
        digits = sorted(each["bbox"] for each in labels if each["category_id"] in digit_ids)
        if len(digits) >= 3:
            x, y, width, height = map(round, digits[1])
            photo[max(y, 0) : y + height, x : x + width] = np.median(photo, (0, 1))
            yield is_fooled(model.read(photo, "digits"), set())


def mirrored_gauges(model: Predictor, data: Path, *, with_range: bool) -> Spoilt:
    """Judged by the needle's fraction, which can be sure even where there is no value."""
    folder = data / "wild-gauges"
    for label in map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines()):
        if not (scales := label.get("scales")):
            continue
        given = Scale(minimum=scales[0]["min"], maximum=scales[0]["max"]) if with_range else Scale()
        photo = ImageOps.mirror(ImageOps.exif_transpose(Image.open(folder / label["file"])).convert("RGB"))
        results = model.with_scale(Kind.DIAL, given).read(np.array(photo))
        sure = [each.fraction for each in results if each.fraction is not None and not each.needs_review]
        right = [(scale["value"] - scale["min"]) / (scale["max"] - scale["min"]) for scale in scales]
        yield any(np.abs(np.subtract(right, fraction)).min() > GAUGE_TOLERANCE for fraction in sure)


CASES = {
    "mirrored water": mirrored_water,
    "painted panel": painted_panel,
    "mirrored gauges": partial(mirrored_gauges, with_range=False),
    "mirrored gauges, with their ranges": partial(mirrored_gauges, with_range=True),
}


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
def main(data: Path) -> None:
    for name, case in CASES.items():
        wrong = list(case(Predictor.load(threads=1), data))
        click.echo(json.dumps({"case": name, "photos": len(wrong), "sure_and_wrong": sum(wrong)}))


if __name__ == "__main__":
    main()
