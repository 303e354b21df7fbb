"""Removing where a photo was taken. Bytes are blanked in place, so its pixels and other tags stay as they are."""

import re
import struct
import zlib
from contextlib import suppress

_GPS_POINTER = 0x8825
_TYPE_SIZES = {3: 2, 4: 4, 5: 8, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8}
# EXIF is a small TIFF file. It may be anywhere: in a JPEG or its appended previews, a HEIC's item, or a WebP's chunk.
_TIFF_HEADERS = (b"II*\0", b"MM\0*")
_XMP = re.compile(rb"<rdf:RDF.*?</rdf:RDF>", re.DOTALL)
_PLACE = rb"[\w.-]{1,40}:\w{0,40}(?:gps|latitude|longitude|longtitude)\w{0,40}"
_XMP_PLACE = re.compile(
    rb"""\s%b\s*=\s*(?:"[^"]*"|'[^']*')|<(%b)[^>]*(?<!/)>.*?</\1>""" % (_PLACE, _PLACE), re.DOTALL | re.IGNORECASE
)
_VIDEO_PLACE = re.compile(rb"[+-]\d\d\.\d{3,}[+-]\d{3}\.\d{3,}")
_PNG_PROFILES = (b"Raw profile type", b"XML:com.adobe.xmp", b"exif:GPS")


def without_location(content: bytes) -> bytes:
    if content.startswith(b"\x89PNG"):
        return _png_without_location(content)
    blanked = bytearray(content)
    for header in _TIFF_HEADERS:
        for match in re.finditer(re.escape(header), content):
            start = match.start()
            before = content[max(0, start - 8) : start]
            if start == 0 or b"Exif\0" in before or before.startswith(b"EXIF") or before.endswith(b"\0\0\0\0"):
                _blank_gps(blanked, start)
    for packet in _XMP.finditer(content, 0, content.rfind(b"</rdf:RDF>") + 10):
        blanked[packet.start() : packet.end()] = _XMP_PLACE.sub(lambda place: b" " * len(place[0]), packet[0])
    if b"ftyp" in content:
        # A motion photo ends in a short video, with a position of its own.
        return _VIDEO_PLACE.sub(lambda place: re.sub(rb"\d", b"0", place[0]), bytes(blanked))
    return bytes(blanked)


def _blank_gps(content: bytearray, start: int) -> None:
    order = "<" if content[start] == ord("I") else ">"

    def number(form: str, offset: int) -> int:
        return struct.unpack_from(order + form, content, start + offset)[0]

    def entries(directory: int) -> range:
        return range(directory + 2, directory + 2 + 12 * min(number("H", directory), 512), 12)

    def blank(offset: int, size: int) -> None:
        content[start + offset : start + offset + size] = bytes(len(content[start + offset : start + offset + size]))

    # Tags that are cut short hold no position that anything could read.
    with suppress(struct.error):
        directory = number("I", 4)
        for _ in range(16):
            tags = entries(directory)
            for entry in tags:
                if number("H", entry) == _GPS_POINTER and number("H", entry + 2) in (4, 13):
                    gps = entries(number("I", entry + 8))
                    for tag in gps:
                        size = _TYPE_SIZES.get(number("H", tag + 2), 1) * number("I", tag + 4)
                        blank(number("I", tag + 8), size if 4 < size < 4096 else 0)
                    blank(gps.start - 2, 2 + 12 * len(gps))
                    # The later entries and the link to the next directory move up over the pointer.
                    content[start + entry : start + tags.stop + 4] = content[
                        start + entry + 12 : start + tags.stop + 4
                    ].ljust(len(content[start + entry : start + tags.stop + 4]), b"\0")
                    struct.pack_into(order + "H", content, start + directory, len(tags) - 1)
                    tags = tags[:-1]
                    break
            if not (directory := number("I", tags.stop)):
                return


def _png_without_location(content: bytes) -> bytes:
    """Its chunks have checksums, and its text may be compressed, so text that can hold a position is dropped."""
    parts, at = [content[:8]], 8
    while at + 12 <= len(content):
        size, kind = struct.unpack_from(">I4s", content, at)
        chunk, at = content[at : at + size + 12], at + size + 12
        if kind == b"eXIf":
            body = kind + without_location(chunk[8:-4])
            chunk = chunk[:4] + body + struct.pack(">I", zlib.crc32(body))
        if kind not in (b"tEXt", b"zTXt", b"iTXt") or not chunk[8:].startswith(_PNG_PROFILES):
            parts.append(chunk)
    return b"".join(parts) + content[at:]
