"""A photo decoded only as finely as what is read from it needs."""

import copy
import threading
from contextlib import nullcontext

import cv2
import numpy as np
from PIL import Image

from meterstudio.imaging.decoding import decode
from meterstudio.imaging.geometry import Array
from meterstudio.parallel import WORKERS

_FIRST_SIDE = 900
"""Enough to detect and read a meter that fills a quarter of the photo, so that most are decoded once."""
_LARGE_SIDE = 2000
"""Decoding more finely takes 100 MB for a phone's photo, so only half of the parallel readers may at once."""
_STRIP_ROWS = 256
_JPEG_START = b"\xff\xd8"
_ROTATIONS = {1: None, 3: cv2.ROTATE_180, 6: cv2.ROTATE_90_CLOCKWISE, 8: cv2.ROTATE_90_COUNTERCLOCKWISE}
"""By EXIF orientation. Cameras write no others."""
_large_decodes = threading.Semaphore(max(1, WORKERS // 2))


class LazyImage:
    """A photo whose pixels are decoded at a reduced size at first, and again more finely only when that is needed."""

    def __init__(self, content: bytes | Array, name: object = None) -> None:
        """From a file's content, or from upright 8-bit RGB pixels (height, width, 3). `name` is for messages."""
        self._content = content
        self._name = name
        self._is_mirrored = False
        self._jpeg_orientation = 0
        """The EXIF orientation, once a first decoding has shown that the file is a sound JPEG."""
        self.taken: str | None = None
        if isinstance(content, np.ndarray):
            if content.dtype != np.uint8 or content.shape[2:] != (3,) or not content.size:
                raise ValueError("Pixels must be 8-bit RGB, with the shape (height, width, 3).")
            self.size = (content.shape[1], content.shape[0])
            self._image = np.ascontiguousarray(content)
        else:
            self._decode(_FIRST_SIDE)

    def _decode(self, at_least: float) -> None:
        assert not isinstance(self._content, np.ndarray)
        with _large_decodes if at_least > _LARGE_SIDE else nullcontext():
            if self._jpeg_orientation and at_least > max(_LARGE_SIDE, max(self.size) / 2):
                self._image = _whole_jpeg(self._content, self._jpeg_orientation)
            else:
                decoded = decode(self._content, at_least, self._name)
                self.size = decoded.size
                self.taken = decoded.taken
                self._image = _as_array(decoded.image)
                if self._content.startswith(_JPEG_START) and decoded.orientation in _ROTATIONS:
                    self._jpeg_orientation = decoded.orientation
                # Pillow's copy must be freed before the next reader takes its turn.
                del decoded
        if self._is_mirrored:
            self._image = cv2.flip(self._image, 1)

    def mirrored(self) -> "LazyImage":
        """The photo with left and right swapped."""
        other = copy.copy(self)
        other._is_mirrored = not self._is_mirrored
        other._image = cv2.flip(self._image, 1)
        return other

    def with_side(self, at_least: float) -> tuple[Array, Array]:
        """RGB pixels with at least this long side, if the photo has them, and the (x, y) factors to the photo's."""
        if max(self._image.shape[:2]) < min(at_least, max(self.size)):
            self._decode(at_least)
        return self._image, np.divide(self.size, self._image.shape[1::-1], dtype=np.float32)

    def showing(self, length: float, pixels: float) -> tuple[Array, Array]:
        """As `with_side`, fine enough that something `length` long in the photo has this many pixels."""
        return self.with_side(max(self.size) * pixels / max(length, 1))


def _whole_jpeg(content: bytes, orientation: int) -> Array:
    """OpenCV decodes straight into an array, in under half the memory that Pillow's detour takes."""
    flags = cv2.IMREAD_COLOR_RGB | cv2.IMREAD_IGNORE_ORIENTATION
    pixels = np.asarray(cv2.imdecode(np.frombuffer(content, np.uint8), flags))
    rotation = _ROTATIONS[orientation]
    return pixels if rotation is None else cv2.rotate(pixels, rotation)


def _as_array(image: Image.Image) -> Array:
    """A large image is copied in strips, since Pillow would hold two more copies of it on the way."""
    if max(image.size) <= _LARGE_SIDE:
        return np.asarray(image)
    pixels = np.empty((image.height, image.width, 3), np.uint8)
    for top in range(0, image.height, _STRIP_ROWS):
        bottom = min(top + _STRIP_ROWS, image.height)
        pixels[top:bottom] = np.asarray(image.crop((0, top, image.width, bottom)))
    return pixels
