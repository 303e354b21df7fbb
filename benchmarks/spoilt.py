"""How often a mirrored photo, or a display with a digit painted out, gives a wrong value that needs no review.

python benchmarks/spoilt.py DATA

DATA holds water and panel-digits, as for accuracy.py.
"""

import json
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
from PIL import Image, ImageOps

from meterstudio.inference.predictor import Predictor
from meterstudio.inference.result import Result

Spoilt = Iterator[tuple[list[Result], set[float]]]
"""Each photo's results, and the values that would be right."""


def labelled(folder: Path) -> Iterator[tuple[np.ndarray, list[dict]]]:
    truth = json.loads((folder / "test.json").read_bytes())
    for image in truth["images"]:
        photo = ImageOps.exif_transpose(Image.open(folder / image["file_name"])).convert("RGB")
        yield np.array(photo), [each for each in truth["annotations"] if each["image_id"] == image["id"]]


def mirrored_water(model: Predictor, data: Path) -> Spoilt:
    for photo, labels in labelled(data / "water"):
        attributes = labels[0]["attributes"]
        readings = (attributes["reading"], *attributes.get("also_accepted", "").split())
        yield model.read(photo[:, ::-1]), set(map(float, readings))


def painted_panel(model: Predictor, data: Path) -> Spoilt:
    """The second of three or more digits gets the colour of the display's ground."""
    categories = json.loads((data / "panel-digits/test.json").read_bytes())["categories"]
    digit_ids = {each["id"] for each in categories if each["name"].isdigit()}
    for photo, labels in labelled(data / "panel-digits"):
        digits = sorted(each["bbox"] for each in labels if each["category_id"] in digit_ids)
        if len(digits) >= 3:
            x, y, width, height = map(round, digits[1])
            photo[max(y, 0) : y + height, x : x + width] = np.median(photo, (0, 1))
            yield model.read(photo, "digits"), set()


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
def main(data: Path) -> None:
    for case in (mirrored_water, painted_panel):
        wrong = [
            any(each.value is not None and not each.needs_review and each.value not in right for each in results)
            for results, right in case(Predictor.load(threads=1), data)
        ]
        click.echo(json.dumps({"case": case.__name__, "photos": len(wrong), "sure_and_wrong": sum(wrong)}))


if __name__ == "__main__":
    main()
