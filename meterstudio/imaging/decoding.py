"""The one photo decoder: any supported file to upright 8-bit RGB."""

import io
import math
import re
import struct
import threading
import warnings
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from importlib import import_module
from pathlib import Path

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from meterstudio import UserError
from meterstudio.language import tr

SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".bmp", ".tif", ".tiff", ".webp", ".gif", ".pgm", ".ppm"}
    | {".heic", ".heif", ".hif", ".avif"}
)
VIDEO_SUFFIXES = frozenset({".mp4", ".mov", ".m4v", ".avi", ".mkv", ".webm", ".mpg", ".mpeg", ".wmv", ".3gp"})
MOST_PIXELS = 260_000_000
MOST_BYTES = 1 << 30
QUARTER_TURNS = (5, 6, 7, 8)
"""The EXIF orientations that swap a photo's width and height."""

_PILLOW_PLUGINS = ("Jpeg", "Png", "Bmp", "Tiff", "WebP", "Gif", "Ppm")
_HUGE_PIXELS = 60_000_000
"""Larger photos are decoded one at a time, so that parallel workers cannot use up the memory."""
_STRIP_PIXELS = 4_000_000
_one_huge_at_a_time = threading.Lock()
_one_header_at_a_time = threading.Lock()

# A damaged EXIF block costs nothing but its tags.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")


class PhotoError(UserError):
    """A photo or video cannot be opened. `cause` is the message without the file's name."""

    def __init__(self, name: object, cause: str) -> None:
        super().__init__(f"{name}: {cause}")
        self.cause = cause


@dataclass(frozen=True)
class Decoded:
    """An upright RGB photo, and what its file says about it."""

    image: Image.Image
    size: tuple[int, int]
    """The upright photo's full size, which `image` may be a reduction of."""
    taken: str | None
    """EXIF's DateTimeOriginal."""
    orientation: int
    """As EXIF numbers them."""


def read_file(path: Path) -> bytes:
    """Returns a file's content, or raises a PhotoError that says why it cannot."""
    try:
        if not path.is_file():
            raise PhotoError(path, tr("there is no such file."))
        if path.stat().st_size > MOST_BYTES:
            raise PhotoError(path, tr("the file is larger than 1 GB."))
        return path.read_bytes()
    except OSError as error:
        raise PhotoError(path, tr("the file cannot be opened ({cause}).", cause=error.strerror)) from error


def decode(source: Path | bytes, at_least: float | None = None, name: object = None) -> Decoded:
    """Decodes a photo. It may come reduced, which is much quicker, but keeps a long side of `at_least` pixels."""
    name = name or (source if isinstance(source, Path) else tr("The photo"))
    content = read_file(source) if isinstance(source, Path) else source
    try:
        image = _open(content)
        if cause := _refusal(image):
            raise PhotoError(name, cause)
        is_huge = image.width * image.height > _HUGE_PIXELS
        with _one_huge_at_a_time if is_huge else nullcontext():
            return _upright(image, at_least)
    except (MemoryError, Image.DecompressionBombError) as error:
        raise PhotoError(name, tr("there is not enough free memory to open it.")) from error
    except UnidentifiedImageError as error:
        cause = (
            tr("not a JPEG, PNG, BMP, TIFF, WebP, GIF, HEIC or AVIF photo.") if content else tr("the file is empty.")
        )
        raise PhotoError(name, cause) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, LookupError, struct.error) as error:
        raise PhotoError(name, tr("the photo is damaged ({cause}).", cause=error)) from error


def _open(content: bytes) -> Image.Image:
    """Reads a photo's header.

    Pillow would refuse a 200-megapixel phone's photos. Its limit is global, and so is the host program's to set. It is
    therefore lifted only for this moment, and `_refusal` applies our own.
    """
    with _one_header_at_a_time:
        limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
        try:
            return _open_by_signature(content)
        finally:
            Image.MAX_IMAGE_PIXELS = limit


def _open_by_signature(content: bytes) -> Image.Image:
    """As `Image.open`, but it imports no more plugins than it must, and passes on why a damaged header fails."""
    if content[4:8] == b"ftyp":
        return _open_heif_family(content)
    for plugin in _PILLOW_PLUGINS:
        import_module(f"PIL.{plugin}ImagePlugin")
        factory, accepts = Image.OPEN[plugin.upper()]
        if accepts and accepts(content[:16]) is True:
            return factory(io.BytesIO(content), "")
    raise UnidentifiedImageError


def _open_heif_family(content: bytes) -> Image.Image:
    """Opens AVIF or HEIC, which share a container and differ in the brands that its first box lists."""
    brands = content[8 : min(int.from_bytes(content[:4]), 256)]
    if b"avif" in brands or b"avis" in brands:
        from PIL.AvifImagePlugin import AvifImageFile

        return AvifImageFile(io.BytesIO(content))
    _check_heif_items(content)
    _register_heif()
    factory, accepts = Image.OPEN["HEIF"]
    if not (accepts and accepts(content[:16])):
        raise UnidentifiedImageError
    return factory(io.BytesIO(content), "")


def _check_heif_items(content: bytes) -> None:
    """Raises ValueError for an item whose type is not UTF-8, on which pi-heif 1.4 crashes the whole process."""
    for item in re.finditer(rb"infe(?=[\0-\3])", content):
        start = item.start() - 4
        size = int.from_bytes(content[start : item.start()])
        if size > len(content):
            continue  # These letters stand in the pixels by chance.
        if not 16 <= size <= 4096:
            raise ValueError("infe")
        header_size = 18 if content[item.end()] == 3 else 16
        content[start + header_size : start + size].decode()


@cache
def _register_heif() -> None:
    import pi_heif

    pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def _refusal(image: Image.Image) -> str | None:
    if image.width * image.height > MOST_PIXELS:
        return tr(
            "{width} × {height} is more than {most_pixels} megapixels.",
            width=image.width,
            height=image.height,
            most_pixels=MOST_PIXELS // 10**6,
        )
    # Pillow would decode only the thumbnail with which a raw file begins.
    if image.format == "TIFF" and ExifTags.Base.DNGVersion in image.getexif():
        return raw_file_advice()
    return None


def raw_file_advice() -> str:
    return tr("it is a camera's raw file. Save it as a JPEG first.")


def _upright(image: Image.Image, at_least: float | None) -> Decoded:
    stored_size = image.size
    if at_least:
        long_side = max(stored_size)
        width, height = (math.ceil(side * at_least / long_side) for side in stored_size)
        image.draft("RGB", (width, height))
    is_drafted = image.size != stored_size
    image.load()
    exif = image.getexif()
    taken = exif.get_ifd(ExifTags.IFD.Exif).get(ExifTags.Base.DateTimeOriginal)
    orientation = exif.get(ExifTags.Base.Orientation, 1)
    ImageOps.exif_transpose(image, in_place=True)
    full_size = image.size
    if is_drafted:
        full_size = stored_size[::-1] if orientation in QUARTER_TURNS else stored_size
    factor = max(1, int(max(image.size) / at_least)) if at_least else 1
    return Decoded(_reduced_rgb(image, factor), full_size, taken if isinstance(taken, str) else None, orientation)


def _reduced_rgb(image: Image.Image, factor: int) -> Image.Image:
    """Converts to RGB and shrinks by `factor`, a strip at a time, so that no full-size copy is made on the way."""
    if image.mode == "RGB" and not image.has_transparency_data:
        return image.reduce(factor) if factor > 1 else image
    rows = factor * max(1, _STRIP_PIXELS // (image.width * factor))
    strips = [(0, top, image.width, min(top + rows, image.height)) for top in range(0, image.height, rows)]
    white = None
    if image.mode.startswith(("I", "F")):
        # Cameras put 10 or 12 bits in 16, so the brightest pixel tells the depth.
        brightest = max(image.crop(strip).convert("F").getextrema()[1] for strip in strips)
        white = 2 ** max(8, int(brightest).bit_length()) - 1  # type: ignore[arg-type]
    reduced = Image.new("RGB", (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    for strip in strips:
        reduced.paste(_as_rgb(image.crop(strip), white).reduce(factor), (0, strip[1] // factor))
    return reduced


def _as_rgb(image: Image.Image, white: int | None) -> Image.Image:
    """`white` is the level of white in an image of more than 8 bits. What is transparent becomes white."""
    if white:
        image = image.convert("F").point(lambda level: level * (255 / white))
    if not image.has_transparency_data:
        return image.convert("RGB")
    overlay = image.convert("RGBA")
    background = Image.new("RGB", image.size, "white")
    background.paste(overlay, mask=overlay)
    return background


def dhash_of(image: Image.Image) -> str:
    """Returns a 256-bit difference hash in hexadecimal: photos of one scene differ in few of its bits."""
    side = 16
    pixels = image.convert("L").resize((side + 1, side), Image.Resampling.BOX).tobytes()
    dhash = 0
    for row in range(side):
        for column in range(side):
            at = row * (side + 1) + column
            dhash = dhash << 1 | (pixels[at] > pixels[at + 1] + 1)
    return f"{dhash:064x}"


def taken_at(exif_time: str | None, file: Path) -> datetime:
    """Returns when a photo was taken, or else when its file was last changed."""
    try:
        return datetime.strptime(exif_time or "", "%Y:%m:%d %H:%M:%S")
    except ValueError:
        return datetime.fromtimestamp(max(0, int(file.stat().st_mtime)))
