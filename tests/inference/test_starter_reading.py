"""The starter models, through the whole pipeline, on generated photos."""

import math
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
import zxingcpp
from helpers import encoded, sample
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from meterstudio import STARTER_MODEL
from meterstudio.imaging.geometry import extent, grown, iou, upright_quad
from meterstudio.inference.config import ClassPriors
from meterstudio.inference.doubts import Doubt
from meterstudio.inference.predictor import Predictor
from meterstudio.inference.recognizers.code import read_code
from meterstudio.kinds import Kind, LabelClass, Scale
from meterstudio.kinds.digits import stepped
from meterstudio.project.model import Box
from meterstudio.synth import generators
from meterstudio.synth.rng import Rng
from meterstudio.synth.sample_projects import TameDice, counter_photo
from meterstudio.training.export import TorchRunner
from meterstudio.training.starter import STARTER, STARTER_NETWORKS, new_network
from meterstudio.training.weights import load_tensors, under


def generated_counter(seed):
    """A photo, its label, and its right readings: the label's, and if the last wheel is turning the other one."""
    generated = counter_photo(TameDice(seed))
    (annotation,) = generated.annotations
    length, height, radians = extent(annotation.quad)
    x, y = (annotation.quad.mean(0) - (length / 2, height / 2)).tolist()
    box = Box("counter", x, y, length, height, math.degrees(radians), annotation.reading)
    turn = annotation.wheels[-1] % 1
    right = {box.reading}
    if 0.15 < turn < 0.85:
        right.add(stepped(box.reading, 1 if turn < 0.5 else -1))
    return Image.fromarray(generated.image), box, right


COUNTERS = [generated_counter(seed) for seed in range(12)]
SAMPLE_COUNTERS = [(Image.open(file), boxes["counter"]) for file, boxes in islice(sample("wheel-counters"), 6)]
GAUGES = [(Image.open(file), boxes["pressure"]) for file, boxes in islice(sample("pressure-gauges"), 12)]
DISPLAYS = [(Image.open(file), boxes["LCD"]) for file, boxes in islice(sample("metering-devices"), 12)]


def read(model, image, **options):
    return model.read(encoded(np.asarray(image)), **options)


def sure(results):
    """The sure readings. A serial number or barcode is no reading."""
    return [result for result in results if not result.needs_review and not result.is_incidental]


@pytest.mark.parametrize("degrees", [0, 37, 90, 180, 250])
def test_counters_at_any_rotation(starter, degrees):
    results = [(read(starter, image.rotate(degrees, Image.BICUBIC, True))[0], right) for image, _, right in COUNTERS]
    # Two of them carry so early that they may only be doubted.
    assert sum(result.reading in right for result, right in results) >= 10
    assert all(result.reading in right for result, right in results if not result.needs_review)
    assert len(sure(result for result, _ in results)) >= 7


def test_displays_whole_and_cut_out(starter):
    for cut_to in (None, Kind.DIGITS):
        results = [
            read(starter, image.crop(box.bounds) if cut_to else image, cut_to=cut_to)[0] for image, box in DISPLAYS
        ]
        assert sum(result.reading == box.reading for result, (_, box) in zip(results, DISPLAYS, strict=True)) >= 11


def test_a_gauge_gives_its_value_with_or_without_a_range(starter):
    ranged = starter.with_scale(Kind.DIAL, Scale(minimum=0, maximum=10))
    errors = [abs(read(ranged, image)[0].value - float(box.reading)) for image, box in GAUGES]
    assert np.median(errors) < 0.1 and max(errors) < 0.4
    record = read(starter, GAUGES[1][0])[0].as_json()
    assert (record["range"], record["unit"]) == ([0, 10], "bar")
    assert record["value"] == pytest.approx(float(GAUGES[1][1].reading), abs=0.3)
    assert record["fraction"] == pytest.approx(float(GAUGES[1][1].reading) / 10, abs=0.03)


def test_a_counterclockwise_class_reads_from_the_other_end(starter):
    backward = starter.for_classes((LabelClass("vacuum", Kind.DIAL, counterclockwise=True),))
    usual, turned = (read(model, GAUGES[1][0])[0] for model in (starter, backward))
    assert (turned.label_class.name, turned.fraction) == ("vacuum", pytest.approx(1 - usual.fraction, abs=0.02))


def test_a_mirrored_gauge_is_never_sure(starter):
    for image, _ in GAUGES[:6]:
        assert all(result.needs_review for result in read(starter, ImageOps.mirror(image)))


def test_a_distant_gauge_in_a_large_photo(starter):
    image, box = GAUGES[1]
    large = Image.new("RGB", (4000, 3000), (120, 130, 125))
    large.paste(image.resize((240, 192)), (2900, 700))
    result = read(starter, large)[0]
    assert iou(result.box, np.multiply(box.bounds, 0.3) + (2900, 700) * 2) > 0.7
    assert result.fraction == pytest.approx(float(box.reading) / 10, abs=0.03)


def test_a_class_constrains_and_scales_the_reading(starter):
    image, box = next((image, box) for image, box, right in COUNTERS if len(right) == 1 and sure(read(starter, image)))
    fitting = read(starter.with_scale(Kind.DIGITS, Scale("m³", 8, 3)), image)[0]
    assert (fitting.value, fitting.unit) == (float(box.reading), "m³")
    assert Doubt.UNEXPECTED_DIGITS in read(starter.with_scale(Kind.DIGITS, Scale(digit_count=5)), image)[0].doubts


def test_a_point_that_has_moved_since_training_is_flagged(starter):
    image, box = next((i, box) for i, box in DISPLAYS if box.reading[-2] == "." and sure(read(starter, i)))

    def taught(point):
        habits = {label_class.id: ClassPriors(point=point) for label_class in STARTER.classes}
        return Predictor.assemble(replace(starter.config, habits=habits), starter.run)

    assert sure(read(taught(1), image))[0].reading == box.reading
    for point in (0, 2):
        assert Doubt.UNEXPECTED_DIGITS in read(taught(point), image)[0].doubts


def covered(image, box, start, end, colour):
    quad = np.array(box.corners, np.float32)
    along = quad[1] - quad[0]
    part = np.array([quad[0] + along * start, quad[0] + along * end, quad[3] + along * end, quad[3] + along * start])
    ImageDraw.Draw(image := image.copy()).polygon(grown(part, 1, 1.5).ravel().tolist(), colour)
    return image


SPOILERS = {
    "start covered": lambda image, box: covered(image, box, -0.1, 0.38, (90, 70, 50)),
    "middle covered": lambda image, box: covered(image, box, 0.36, 0.64, (235, 235, 235)),
    "end covered": lambda image, box: covered(image, box, 0.62, 1.1, (20, 20, 20)),
    "blank": lambda image, box: covered(image, box, 0, 1, (150, 160, 145)),
    "blurred": lambda image, box: image.filter(ImageFilter.GaussianBlur(14)),
    "cut off": lambda image, box: image.crop((0, 0, box.bounds[0] * 0.4 + box.bounds[2] * 0.6, image.height)),
}
USUAL_DOUBTS = {
    "start covered": Doubt.PARTLY_HIDDEN,
    "middle covered": Doubt.ILLEGIBLE,
    "end covered": Doubt.PARTLY_HIDDEN,
    "cut off": Doubt.CUT_OFF,
}
"""A blank or blurred display may rightly not be found at all."""


@pytest.fixture(scope="module")
def unspoilt(starter):
    """Sample photos, their labels and their right readings. Only the photo shows whether a wheel is turning."""
    photos = []
    for image, box in SAMPLE_COUNTERS + DISPLAYS[:4]:
        result = read(starter.with_options(text=False), image)[0]
        sides = {result.reading, result.other_side} - {None}
        photos.append((image, box, sides if box.reading in sides else {box.reading}))
    return photos


@pytest.mark.parametrize("fault", SPOILERS)
def test_a_spoilt_display_is_never_sure_and_wrong(starter, unspoilt, fault):
    results = []
    for image, box, right in unspoilt:
        found = read(starter.with_options(text=False), SPOILERS[fault](image, box))
        assert all(result.reading in right for result in sure(found))
        results += found
    if doubt := USUAL_DOUBTS.get(fault):
        assert any(doubt in result.doubts for result in results)


@pytest.mark.parametrize("fault", ["blank", "blurred"])
def test_a_gauge_with_no_visible_needle_is_never_sure(starter, fault):
    for image, box in GAUGES[:5]:
        inner = replace(
            box,
            x=box.x + box.width * 0.12,
            width=box.width * 0.76,
            y=box.y + box.height * 0.24,
            height=box.height * 0.52,
        )
        spoilt = SPOILERS[fault](image, inner) if fault == "blank" else image.filter(ImageFilter.GaussianBlur(40))
        assert not sure(read(starter.with_options(text=False), spoilt))
        assert Doubt.NO_NEEDLE in read(starter, spoilt.crop(box.bounds), cut_to=Kind.DIAL)[0].doubts


@pytest.mark.parametrize("cut_to", [None, Kind.DIGITS, Kind.DIAL])
def test_no_meter_is_never_sure(starter, cut_to):
    rng = Rng(7)
    flat = [
        np.full((height, width, 3), level, np.uint8)
        for height, width, level in ((1, 1, 0), (2, 900, 9), (300, 400, 255))
    ]
    noise = rng.arrays.integers(0, 256, (300, 400, 3), np.uint8)
    for image in [*flat, noise, *(generators.nothing(rng).image for _ in range(25))]:
        assert not sure(read(starter.with_options(text=False), image, cut_to=cut_to))


@pytest.mark.parametrize(("symbology", "degrees"), [("Code128", 0), ("Code128", 35), ("QRCode", 20)])
def test_codes(symbology, degrees):
    code = zxingcpp.create_barcode("0012345678", getattr(zxingcpp.BarcodeFormat, symbology))
    image = Image.fromarray(np.asarray(zxingcpp.write_barcode_to_image(code, 3))).convert("RGB")
    image = image.rotate(degrees, Image.BICUBIC, True, fillcolor="white")
    assert read_code(np.asarray(image), upright_quad((0, 0, *image.size))) == "0012345678"
    assert read_code(np.asarray(COUNTERS[0][0]), upright_quad((300, 200, 500, 300))) is None


def test_the_8_bit_networks_agree_with_pytorch(starter):
    weights, _ = load_tensors(STARTER_MODEL / "weights.safetensors")
    networks = {name: new_network(name, STARTER) for name in STARTER_NETWORKS}
    for name, network in networks.items():
        network.load_state_dict(under(name, weights))
    in_torch = Predictor.assemble(starter.config, TorchRunner(networks))
    for image, _ in (COUNTERS[1][:2], GAUGES[1], DISPLAYS[1]):
        ours, theirs = read(starter, image)[0], read(in_torch, image)[0]
        if ours.fraction is None:
            assert ours.reading == theirs.reading
        else:
            assert ours.fraction == pytest.approx(theirs.fraction, abs=3e-3)
        assert iou(ours.box, theirs.box) > 0.96


def test_the_starter_models_fit_in_40_megabytes():
    assert sum(path.stat().st_size for path in STARTER_MODEL.iterdir()) < 40e6
