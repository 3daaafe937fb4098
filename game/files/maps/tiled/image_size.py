"""An image's format and size from its header, so that a huge one is never unpacked."""

import re
import struct
from collections.abc import Callable

_Size = tuple[int, int]

_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_SVG_UNITS = {b"in": 96, b"cm": 96 / 2.54, b"mm": 96 / 25.4, b"pt": 96 / 72, b"pc": 16}


def measure(data: bytes, suffix: str) -> tuple[str, _Size] | None:
    """None if it is no image that we know. Only TGA has no signature, and needs its suffix."""
    for name, (signature, size_of) in _FORMATS.items():
        if re.match(signature, data, re.DOTALL) and (signature or suffix == name):
            try:
                width, height = size_of(data)
            except (struct.error, LookupError, ValueError, OverflowError):
                return None
            return (name, (width, height)) if width > 0 and height > 0 else None
    return None


def _fields(layout: str, offset: int) -> Callable[[bytes], _Size]:
    def size_of(data: bytes) -> _Size:
        width, height = struct.unpack_from(layout, data, offset)
        return width, abs(height)  # a BMP stored top down has a negative height

    return size_of


def _bmp(data: bytes) -> _Size:
    return _fields("<HH" if data[14] == 12 else "<ii", 18)(data)


def _jpeg(data: bytes) -> _Size:
    at = 2
    while data[at + 1] not in _JPEG_FRAMES:
        at += 1 if data[at + 1] == 0xFF else 2 + int.from_bytes(data[at + 2 : at + 4], "big")
    height, width = struct.unpack_from(">HH", data, at + 5)
    return width, height


def _webp(data: bytes) -> _Size:
    if data[12:16] == b"VP8X":
        return int.from_bytes(data[24:27], "little") + 1, int.from_bytes(data[27:30], "little") + 1
    if data[12:16] == b"VP8L":
        bits = int.from_bytes(data[21:25], "little")
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = struct.unpack_from("<HH", data, 26)
    return width & 0x3FFF, height & 0x3FFF


def _tiff(data: bytes) -> _Size:
    order = "<" if data.startswith(b"II") else ">"
    (start,) = struct.unpack_from(order + "I", data, 4)
    (count,) = struct.unpack_from(order + "H", data, start)
    values = {}
    for at in range(start + 2, start + 2 + 12 * count, 12):
        tag, kind = struct.unpack_from(order + "HH", data, at)
        (values[tag],) = struct.unpack_from(order + ("H" if kind == 3 else "I"), data, at + 8)
    return values[256], values[257]


def _pnm(data: bytes) -> _Size:
    width, height = re.sub(rb"#.*", b"", data[:4096]).split()[1:3]
    return int(width), int(height)


def _svg(data: bytes) -> _Size:
    tag = data[data.index(b"<svg") :].partition(b">")[0][:8192]
    given = dict(re.findall(rb"""\s(width|height|viewBox)\s*=\s*["']([^"']*)""", tag))

    def length(key: bytes, in_view_box: int) -> int:
        if found := re.fullmatch(rb"([\d.e+]+)\s*([a-z]*)", given.get(key, b"").strip()):
            return round(float(found[1]) * float(_SVG_UNITS.get(found[2], 1)))
        return round(float(given[b"viewBox"].replace(b",", b" ").split()[in_view_box]))

    return length(b"width", 2), length(b"height", 3)


_FORMATS: dict[str, tuple[bytes, Callable[[bytes], _Size]]] = {
    "png": (rb"\x89PNG", _fields(">II", 16)),
    "jpg": (rb"\xff\xd8", _jpeg),
    "gif": (rb"GIF8", _fields("<HH", 6)),
    "bmp": (rb"BM", _bmp),
    "webp": (rb"RIFF....WEBP", _webp),
    "tif": (rb"II\*\0|MM\0\*", _tiff),
    "qoi": (rb"qoif", _fields(">II", 4)),
    "pnm": (rb"P[1-6]\s", _pnm),
    "svg": (rb".{0,4096}?<svg", _svg),
    "tga": (b"", _fields("<HH", 12)),
}
