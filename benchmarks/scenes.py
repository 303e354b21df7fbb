"""Generated sets, for the papers' claims that no real set at hand can test."""

import json
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from meterstudio.imaging.geometry import upright_quad
from meterstudio.kinds import Kind
from meterstudio.synth import devices, fonts, gauges, paint
from meterstudio.synth.augment import camera_effects
from meterstudio.synth.places import clutter, mount
from meterstudio.synth.rng import Rng
from meterstudio.synth.sample import Annotation, Sample
from meterstudio.synth.sample_projects import TameDice

SIZE = (608, 456)


def nameplates(rng: Rng) -> Sample:
    """A nameplate of about 16:1, and two lamps of 10 to 20 pixels at 416."""
    device, scene = devices.device(rng), Sample(clutter(rng, SIZE))
    half, y = rng.uniform(190, 280), rng.choice([590, 655, 765])
    plate = (400 - half, y - 15, 400 + half, y + 15)
    paint.panel(device.image, plate, rng.grey(150, 230), 3)
    paint.text(device.image, f"No. {rng.digits(10)}  {rng.digits(4)}", (400, y), 16, (20, 20, 20), fonts.FONTS[0])
    lamps = [Annotation("lamp", Kind.OBJECT, mark.quad) for mark in device.annotations if "lamp" in mark.name]
    device.annotations[:] = [Annotation("nameplate", Kind.OBJECT, upright_quad(plate)), *lamps]
    side = rng.ratio(240, 440)
    centre = np.divide(SIZE, 2) + rng.arrays.uniform(-0.45, 0.45, 2) * np.subtract(SIZE, side)
    mount(scene, rng, device, centre, side, rng.gauss(0, 0.01), 0.1)
    return scene


def small_gauges(rng: Rng) -> Sample:
    scene = Sample(clutter(rng, SIZE))
    for cell in rng.sample(range(6), rng.randint(1, 4)):
        gauge = gauges.gauge(rng, 160, (5, 2))
        gauge.annotations[:] = [
            Annotation("gauge", Kind.OBJECT, gauge.annotations[0].quad, outline=gauge.annotations[0].outline)
        ]
        centre = (np.array([cell % 3, cell // 3]) + rng.arrays.uniform(0.35, 0.65, 2)) * SIZE / (3, 2)
        mount(scene, rng, gauge, centre, rng.ratio(20, 130), rng.gauss(0, 0.1), 0.4)
    return scene


def uneven_light(rng: Rng) -> Sample:
    """One sort of device from about one place, lit up to five times as brightly in one part as in another."""
    device, scene = devices.device(TameDice(rng.getrandbits(32))), Sample(clutter(rng, SIZE))
    device.annotations[:] = [mark for mark in device.annotations if mark.kind is Kind.DIGITS]
    centre = np.divide(SIZE, 2) + rng.arrays.uniform(-1, 1, 2) * (70, 25)
    mount(scene, rng, device, centre, rng.uniform(390, 440), rng.gauss(0, 0.01), 0.1)
    light = cv2.resize(rng.arrays.uniform(0.25, 1.25, (4, 6)).astype(np.float32), SIZE)
    scene.image = (scene.image * light[..., None]).clip(0, 255).astype(np.uint8)
    return scene


GENERATED: dict[str, Callable[[Rng], Sample]] = {
    "nameplates": nameplates,
    "small-gauges": small_gauges,
    "uneven-light": uneven_light,
}


def generate(name: str, folder: Path) -> None:
    """As COCO JSON beside images/, like the real sets."""
    (folder / "images").mkdir(parents=True, exist_ok=True)
    categories: dict[str, dict] = {}
    for seed, (part, count) in enumerate((("train", 200), ("test", 100))):
        rng, images, annotations = Rng(seed), [], []
        for number in range(count):
            scene, file = GENERATED[name](rng), f"images/{part}-{number}.jpg"
            Image.fromarray(camera_effects(scene.image, rng, 0.4)).save(folder / file, quality=88)
            images.append({"id": number, "file_name": file, "width": SIZE[0], "height": SIZE[1]})
            for mark in scene.annotations:
                kind = {"id": len(categories) + 1, "name": mark.name, "kind": mark.kind}
                left, top, right, bottom = mark.bounds
                place = {"image_id": number, "bbox": [left, top, right - left, bottom - top]}
                place |= {"id": len(annotations), "category_id": categories.setdefault(mark.name, kind)["id"]}
                annotations.append(place | {"attributes": {"reading": mark.reading} if mark.reading else {}})
        document = {"images": images, "categories": list(categories.values()), "annotations": annotations}
        (folder / f"{part}.json").write_text(json.dumps(document))
