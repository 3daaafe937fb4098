"""An image's format and size, found without unpacking it, since it may be huge."""

import re
import struct
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from warnings import catch_warnings

from game.files.maps.values import NO_FLIPS, Flips

# Pillow's name for each format that pygame can draw, and the suffix by which pygame knows it.
_SUFFIXES = {
    "PNG": "png",
    "JPEG": "jpg",
    "GIF": "gif",
    "BMP": "bmp",
    "WEBP": "webp",
    "TIFF": "tif",
    "QOI": "qoi",
    "PPM": "pnm",
    "TGA": "tga",
}
_SVG_UNITS = {b"in": 96, b"cm": 96 / 2.54, b"mm": 96 / 25.4, b"pt": 96 / 72, b"pc": 16}
_SVG_HEAD_BYTES = 16384
_ORIENTATIONS: dict[object, Flips] = {
    2: Flips(across=True),
    3: Flips(across=True, down=True),
    4: Flips(down=True),
    5: Flips(diagonal=True),
    6: Flips(across=True, diagonal=True),
    7: Flips(across=True, down=True, diagonal=True),
    8: Flips(down=True, diagonal=True),
}

DAMAGE = (OSError, LookupError, ValueError, OverflowError, SyntaxError, EOFError, struct.error)
"""What Pillow raises for a damaged image."""

FormatAndSize = tuple[str, tuple[int, int]]


def measure(source: Path | bytes) -> FormatAndSize | None:
    """Of a file or its contents. None if it is no image that we know."""
    try:
        return _measure_bitmap(source) or _measure_svg(source)
    except DAMAGE:
        return None


def orientation(source: Path | bytes) -> Flips:
    """How a camera says that its JPEG is to be turned."""
    from PIL import ExifTags, Image  # here, for start-up

    file = BytesIO(source) if isinstance(source, bytes) else source
    with (
        suppress(*DAMAGE),
        catch_warnings(action="ignore"),
        Image.open(file, formats=["JPEG"]) as image,
    ):
        return _ORIENTATIONS.get(image.getexif().get(ExifTags.Base.Orientation), NO_FLIPS)
    return NO_FLIPS


def _measure_bitmap(source: Path | bytes) -> FormatAndSize | None:
    from PIL import Image, ImageFile, UnidentifiedImageError  # here, for start-up

    Image.MAX_IMAGE_PIXELS = None  # a map has limits of its own, whose errors give the size
    ImageFile.LOAD_TRUNCATED_IMAGES = True  # pygame also overlooks damaged metadata
    file = BytesIO(source) if isinstance(source, bytes) else source
    try:
        with catch_warnings(action="ignore"), Image.open(file, formats=list(_SUFFIXES)) as image:
            # Some cameras' JPEGs go by the name of a variant, MPO.
            return _SUFFIXES.get(image.format or "", "jpg"), image.size
    except UnidentifiedImageError:
        return None


def _measure_svg(source: Path | bytes) -> FormatAndSize | None:
    """Pillow does not read SVG."""
    with BytesIO(source) if isinstance(source, bytes) else source.open("rb") as file:
        size = _svg_size(file.read(_SVG_HEAD_BYTES))
    return ("svg", size) if min(size) > 0 else None


def _svg_size(data: bytes) -> tuple[int, int]:
    tag = data[data.index(b"<svg") :].partition(b">")[0][:8192]
    given = dict(re.findall(rb"""\s(width|height|viewBox)\s*=\s*["']([^"']*)""", tag))

    def length(key: bytes, in_view_box: int) -> int:
        if found := re.fullmatch(rb"([\d.e+]+)\s*([a-z]*)", given.get(key, b"").strip()):
            return round(float(found[1]) * float(_SVG_UNITS.get(found[2], 1)))
        return round(float(given[b"viewBox"].replace(b",", b" ").split()[in_view_box]))

    return length(b"width", 2), length(b"height", 3)
