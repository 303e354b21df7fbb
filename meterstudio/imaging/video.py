"""Frames from a video file or a camera."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Self

import cv2
import numpy as np

from meterstudio.imaging.decoding import PhotoError
from meterstudio.imaging.geometry import Array, resized
from meterstudio.language import tr

# A playlist named like a video must not make FFmpeg fetch anything.
os.environ["OPENCV_FFMPEG_CAPTURE_OPTIONS"] = "protocol_whitelist;file"
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
_LOOKS_A_SECOND = 3


class Video:
    def __init__(self, source: Path | int) -> None:
        """A number is a camera."""
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
        if isinstance(source, int):
            self._capture = cv2.VideoCapture(source)
            problem = PhotoError(tr("Camera {number}", number=source + 1), tr("it is missing, or in use elsewhere."))
        elif source.is_file():
            self._capture = cv2.VideoCapture(str(source.absolute()), cv2.CAP_FFMPEG)
            problem = PhotoError(source, tr("not a video that can be played."))
        else:
            raise PhotoError(source, tr("there is no such file."))
        if not self._capture.isOpened():
            raise problem
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self.rate = rate if 0 < rate <= 1000 else 30.0
        self.length = max(0, round(self._capture.get(cv2.CAP_PROP_FRAME_COUNT)))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._capture.release()

    def skip(self) -> bool:
        return self._capture.grab()

    def frame(self) -> Array | None:
        """The next, in RGB."""
        present, frame = self._capture.read()
        return cv2.cvtColor(frame, cv2.COLOR_BGR2RGB, frame) if present else None

    def __iter__(self) -> Iterator[Array]:
        while (frame := self.frame()) is not None:
            yield frame


def looks_at(video: Video) -> Iterator[tuple[int, Array | None]]:
    """A few frames a second with their numbers, and None for each that is nearly the same as the last one given."""
    step, number, last = max(1, round(video.rate / _LOOKS_A_SECOND)), 0, None
    while (frame := video.frame()) is not None:
        small = resized(frame, (320, max(8, round(320 * frame.shape[0] / frame.shape[1]))))
        look = cv2.GaussianBlur(cv2.cvtColor(small, cv2.COLOR_RGB2GRAY), (0, 0), 1).astype(np.float32)
        is_new = last is None or _differs(last, look)
        last = look if is_new else last
        yield number, frame if is_new else None
        number += 1 + sum(video.skip() for _ in range(step - 1))


def _differs(first: Array, second: Array) -> bool:
    """A hand's shake and a change of exposure do not count, but one changed digit does."""
    if first.shape != second.shape:
        return True
    (x, y), _ = cv2.phaseCorrelate(first.copy(), second.copy(), cv2.createHanningWindow(first.shape[::-1], cv2.CV_32F))
    edge = int(max(abs(x), abs(y))) + 2
    if edge > min(first.shape) / 8:
        return True
    moved = cv2.warpAffine(first, np.array([[1, 0, x], [0, 1, y]]), first.shape[::-1])
    change = (moved * (second.mean() + 1) / (first.mean() + 1) - second)[edge:-edge, edge:-edge]
    return bool((np.abs(change) > 24).sum() > 8)
