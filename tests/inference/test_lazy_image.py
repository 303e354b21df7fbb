import io

import numpy as np
import pytest
from helpers import encoded
from PIL import ExifTags, Image

from meterstudio.imaging.decoding import decode
from meterstudio.inference.lazy_image import LazyImage


def test_a_large_photo_is_decoded_whole_when_that_is_asked_for():
    pixels = np.random.default_rng(0).integers(0, 256, (2100, 40, 3), np.uint8)
    image = LazyImage(encoded(pixels))
    decoded, scale = image.with_side(2100)
    assert np.array_equal(decoded, pixels) and scale.tolist() == [1, 1]


@pytest.mark.parametrize("mode", ["RGB", "L", "CMYK"])
@pytest.mark.parametrize("orientation", [1, 2, 3, 6, 8])
def test_a_large_jpeg_is_the_same_whole_as_the_one_decoder_gives_it(orientation, mode):
    coarse = np.random.default_rng(0).integers(0, 255, (4, 20, 3), np.uint8)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    Image.fromarray(coarse).resize((2400, 64)).convert(mode).save(file := io.BytesIO(), "JPEG", exif=exif)
    pixels, _ = LazyImage(file.getvalue()).with_side(2400)
    assert np.abs(pixels - np.asarray(decode(file.getvalue()).image, int)).max() <= 2
