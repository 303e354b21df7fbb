"""Milliseconds from a gauge's photo, 1600 pixels long, to its value: warm, one at a time, on all cores.

python benchmarks/gauges.py DATA [--model FOLDER]

DATA holds wild-gauges/images, whose photos are first saved at that size.
"""

import io
import json
import time
from pathlib import Path
from statistics import fmean, median

import click
from PIL import Image, ImageOps

from meterstudio import STARTER_MODEL
from meterstudio.inference.predictor import Predictor

SIDE = 1600
WARM_UP_PHOTOS = 5


def at_side(file: Path) -> bytes:
    photo = ImageOps.exif_transpose(Image.open(file)).convert("RGB")
    jpeg = io.BytesIO()
    ImageOps.contain(photo, (SIDE, SIDE)).save(jpeg, "JPEG", quality=90)
    return jpeg.getvalue()


def milliseconds(model: Predictor, photo: bytes) -> float:
    began = time.perf_counter()
    model.read(photo)
    return 1000 * (time.perf_counter() - began)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--model", "folder", type=click.Path(exists=True, path_type=Path), default=STARTER_MODEL)
def main(data: Path, folder: Path) -> None:
    photos = [at_side(file) for file in sorted((data / "wild-gauges/images").iterdir())]
    for text in (True, False):
        model = Predictor.load(folder).with_options(text=text)
        times = [milliseconds(model, photo) for photo in photos[:WARM_UP_PHOTOS] + photos][WARM_UP_PHOTOS:]
        click.echo(json.dumps({"text": text, "median": round(median(times)), "mean": round(fmean(times))}))


if __name__ == "__main__":
    main()
