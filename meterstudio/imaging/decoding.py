"""The one photo decoder: any supported file to upright 8-bit RGB."""

import io
import math
import re
import struct
import warnings
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from meterstudio import UserError

SUFFIXES = frozenset({".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".bmp", ".tif", ".tiff", ".webp", ".heic", ".heif"})
MOST_PIXELS = 260_000_000
MOST_BYTES = 1 << 30

Image.MAX_IMAGE_PIXELS = None
# A damaged EXIF block costs nothing but its tags.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")


class PhotoError(UserError):
    def __init__(self, name: object, cause: str) -> None:
        super().__init__(f"{name}: {cause}")
        self.cause = cause


@dataclass(frozen=True)
class Decoded:
    image: Image.Image
    size: tuple[int, int]
    """The upright photo's full size, which `image` may be a reduction of."""
    taken: str | None


def read_file(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise PhotoError(path, "there is no such file.")
        if path.stat().st_size > MOST_BYTES:
            raise PhotoError(path, "the file is larger than 1 GB.")
        return path.read_bytes()
    except OSError as error:
        raise PhotoError(path, f"the file cannot be opened ({error.strerror}).") from error


def decode(source: Path | bytes, at_least: float | None = None, name: object = None) -> Decoded:
    """Decode a photo. It may come reduced, which is much quicker, but keeps a long side of `at_least` pixels."""
    name = name or (source if isinstance(source, Path) else "The photo")
    content = read_file(source) if isinstance(source, Path) else source
    try:
        image = _open(content)
        if image.width * image.height > MOST_PIXELS:
            raise PhotoError(name, f"{image.width} × {image.height} is more than {MOST_PIXELS // 10**6} megapixels.")
        return _upright(image, at_least)
    except UnidentifiedImageError as error:
        cause = "not a JPEG, PNG, BMP, TIFF, WebP or HEIC photo." if content else "the file is empty."
        raise PhotoError(name, cause) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error) as error:
        raise PhotoError(name, f"the photo is damaged ({error}).") from error


def _open(content: bytes) -> Image.Image:
    formats = _with_heif() if content[4:8] == b"ftyp" else ("JPEG", "PNG", "BMP", "TIFF", "WEBP")
    return Image.open(io.BytesIO(content), formats=formats)


@cache
def _with_heif() -> tuple[str, ...]:
    import pi_heif

    pi_heif.register_heif_opener()
    return ("HEIF",)


def _upright(image: Image.Image, at_least: float | None) -> Decoded:
    stored, long_side = image.size, max(image.size)
    if at_least:
        image.draft("RGB", (math.ceil(stored[0] * at_least / long_side), math.ceil(stored[1] * at_least / long_side)))
    drafted = image.size != stored
    image.load()
    exif = image.getexif()
    taken = exif.get_ifd(ExifTags.IFD.Exif).get(ExifTags.Base.DateTimeOriginal)
    turned = exif.get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
    ImageOps.exif_transpose(image, in_place=True)
    size = (stored[::-1] if turned else stored) if drafted else image.size
    image = _as_rgb(image)
    if at_least and (factor := int(max(image.size) / at_least)) > 1:
        image = image.reduce(factor)
    return Decoded(image, size, taken if isinstance(taken, str) else None)


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        # Cameras put 10 or 12 bits in 16, so the brightest pixel tells the depth.
        image = image.convert("F")
        depth = max(8, int(image.getextrema()[1]).bit_length())  # type: ignore[arg-type]
        image = image.point(lambda level: level * (255 / (2**depth - 1)))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")


def look_of(image: Image.Image) -> str:
    """A 256-bit difference hash: photos of one scene differ in few of its bits."""
    pixels = image.convert("L").resize((17, 16), Image.Resampling.BOX).tobytes()
    bits = "".join("01"[pixels[at] > pixels[at + 1] + 1] for at in range(17 * 16) if at % 17 < 16)
    return f"{int(bits, 2):064x}"


def photo_files(paths: list[Path]) -> list[Path]:
    """The files named, and the photos anywhere under the folders named, hidden ones apart."""
    files = []
    for path in paths:
        if path.is_dir():
            inside = (file for file in path.rglob("*") if file.suffix.lower() in SUFFIXES and not file.is_dir())
            shown = (file for file in inside if not any(part[0] == "." for part in file.relative_to(path).parts))
            files += sorted(shown, key=_natural_order)
        else:
            files.append(path)
    return files


def _natural_order(path: Path) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), str(path).casefold())
