import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from meterstudio.imaging.decoding import PhotoError, decode

HEIC = Path(__file__).parents[1] / "turned.heic"
UPRIGHT = np.kron(np.array([[0, 100, 200], [250, 50, 150]], np.uint8), np.ones((160, 160), np.uint8))
# What a camera stores for each EXIF orientation.
STORED = {
    1: UPRIGHT,
    2: UPRIGHT[:, ::-1],
    3: UPRIGHT[::-1, ::-1],
    4: UPRIGHT[::-1],
    5: UPRIGHT.T,
    6: np.rot90(UPRIGHT),
    7: UPRIGHT[::-1, ::-1].T,
    8: np.rot90(UPRIGHT, -1),
}


def cells(decoded):
    return np.asarray(decoded.image.resize((3, 2), Image.Resampling.NEAREST))[..., 0]


@pytest.mark.parametrize("suffix", ["jpg", "png", "tiff", "webp", "avif"])
@pytest.mark.parametrize("orientation", STORED)
@pytest.mark.parametrize("at_least", [None, 100])
def test_every_orientation_comes_upright(tmp_path, suffix, orientation, at_least):
    exif = Image.Exif()
    exif[0x0112] = orientation
    Image.fromarray(STORED[orientation]).convert("RGB").save(path := tmp_path / f"a.{suffix}", exif=exif)
    decoded = decode(path, at_least)
    assert decoded.size == (480, 320)
    assert decoded.image.width == (120 if at_least else 480)
    assert cells(decoded) == pytest.approx(UPRIGHT[::160, ::160], abs=4)


@pytest.mark.parametrize(("suffix", "bits"), [("png", 16), ("tiff", 16), ("png", 12), ("bmp", 8)])
def test_grey_of_any_depth_keeps_its_tones(tmp_path, suffix, bits):
    pixels = UPRIGHT if bits == 8 else UPRIGHT.astype(np.uint16) << (bits - 8)
    Image.fromarray(pixels).save(path := tmp_path / f"a.{suffix}")
    assert cells(decode(path)) == pytest.approx(UPRIGHT[::160, ::160], abs=2)


def test_transparency_lies_on_white(tmp_path):
    Image.new("RGBA", (4, 4), (0, 0, 0, 0)).save(path := tmp_path / "a.png")
    assert decode(path).image.getpixel((0, 0)) == (255, 255, 255)


def test_heic_is_turned_once():
    decoded = decode(HEIC)
    assert decoded.size == (480, 320)
    assert cells(decoded) == pytest.approx(UPRIGHT[::160, ::160], abs=6)


def png_declaring(width, height):
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0), b"IDAT" + zlib.compress(b"\0")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"text", "not a JPEG"),
        (png_declaring(50, 50), "damaged"),
        (png_declaring(10**5, 10**5), "megapixels"),
    ],
)
def test_bad_files_are_named_with_their_cause(tmp_path, content, cause):
    (path := tmp_path / "bad.jpg").write_bytes(content)
    with pytest.raises(PhotoError, match=f"bad.jpg.*{cause}"):
        decode(path)


@pytest.mark.parametrize("suffix", ["gif", "mpo", "pgm"])
def test_rarer_formats_are_read(tmp_path, suffix):
    Image.fromarray(UPRIGHT).save(path := tmp_path / f"a.{suffix}")
    assert cells(decode(path)) == pytest.approx(UPRIGHT[::160, ::160], abs=4)


def test_a_raw_files_thumbnail_is_not_taken_for_the_photo(tmp_path):
    Image.fromarray(UPRIGHT).save(path := tmp_path / "a.dng", "TIFF", tiffinfo={50706: b"\1\4\0\0"})
    with pytest.raises(PhotoError, match="raw file"):
        decode(path)


def test_pillows_pixel_limit_is_the_host_programs_and_does_not_bind_us(tmp_path, monkeypatch):
    assert Image.MAX_IMAGE_PIXELS is not None
    Image.fromarray(UPRIGHT).convert("RGB").save(path := tmp_path / "a.jpg")
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 10)
    assert decode(path).size == (480, 320)
    assert Image.MAX_IMAGE_PIXELS == 10


def test_converting_in_strips_gives_the_same_pixels(tmp_path, monkeypatch):
    pixels = np.random.default_rng(0).integers(0, 4096, (203, 301), np.uint16)
    Image.fromarray(pixels).save(path := tmp_path / "a.png")
    whole = decode(path, 100).image
    monkeypatch.setattr("meterstudio.imaging.decoding._STRIP_PIXELS", 5000)
    assert np.array_equal(decode(path, 100).image, whole)


@pytest.mark.parametrize("spoilt", [b"Exi\xff\0", b"\xffxif\0"])
def test_a_heic_with_a_garbled_item_type_is_refused_and_does_not_crash(spoilt):
    content = HEIC.read_bytes().replace(b"Exif\0", spoilt, 1)
    with pytest.raises(PhotoError, match="damaged"):
        decode(content)
