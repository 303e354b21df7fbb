import numpy as np
from helpers import encoded

from meterstudio.inference.lazy_image import LazyImage


def test_a_large_photo_is_decoded_whole_when_that_is_asked_for():
    pixels = np.random.default_rng(0).integers(0, 256, (2100, 40, 3), np.uint8)
    image = LazyImage(encoded(pixels))
    decoded, scale = image.with_side(2100)
    assert np.array_equal(decoded, pixels) and scale.tolist() == [1, 1]
