"""A photo decoded only as finely as what is read from it needs."""

import numpy as np

from meterstudio.imaging.decoding import decode
from meterstudio.imaging.geometry import Array

_FIRST_SIDE = 900


class Picture:
    def __init__(self, content: bytes, name: object = None) -> None:
        self._content, self._name = content, name
        self._decode(_FIRST_SIDE)

    def _decode(self, at_least: float) -> None:
        decoded = decode(self._content, at_least, self._name)
        self.size = decoded.size
        self._image = np.asarray(decoded.image)

    def with_side(self, at_least: float) -> tuple[Array, Array]:
        """Pixels with at least this long side, if the photo has them, and the factors from theirs to the photo's."""
        if max(self._image.shape[:2]) < min(at_least, max(self.size)):
            self._decode(at_least)
        return self._image, np.divide(self.size, self._image.shape[1::-1], dtype=np.float32)

    def showing(self, length: float, pixels: float) -> tuple[Array, Array]:
        """The same, fine enough that something `length` long in the photo has this many pixels."""
        return self.with_side(max(self.size) * pixels / max(length, 1))
