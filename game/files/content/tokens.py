"""A fighter's token: any picture, cut square and shrunk until a save or a scene can carry it."""

from __future__ import annotations

from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING
from warnings import catch_warnings

from game.files.io.case_insensitive import CaseInsensitiveFinder
from game.files.io.error_location import located
from game.files.io.reading import file_stamp, read_bytes
from game.files.maps.image_size import DAMAGE
from game.files.schema.coerce import NONE
from game.files.schema.keywords import recognised
from game.model import limits
from game.model.message import BadInput, message

if TYPE_CHECKING:
    from PIL.Image import Image

TOKEN_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp", ".tif", ".tiff")
TOKEN_SIDE = 192
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_PREFIX = "data:image/webp;base64,"
_QUALITIES = (82, 50, 20, 0)
_FACE = (0.5, 0.15)
"""Where a picture that is not square is cut: a tall one has its face near the top."""


def token_from(written: str, beside: Path | None) -> str:
    """What a file's `token` means: none, a token itself, or a picture's path from that file."""
    written = written.strip()
    if not written or recognised(written, [NONE]):
        return ""
    if written.startswith("data:"):
        if token_pixels(written) is None:
            raise BadInput(message("token.garbled"))
        return written
    folder = beside.parent if beside else Path()
    try:
        return read_token(CaseInsensitiveFinder().find(folder / written.replace("\\", "/")))
    except BadInput as error:
        raise BadInput(message("token.in", name=written[-200:], why=error.cause)) from None


def read_token(path: Path) -> str:
    """Raises `BadInput`."""
    with located(path):
        return _read(path, file_stamp(path))


@lru_cache(maxsize=64)
def _read(path: Path, _stamp: object) -> str:
    """The roster is read again and again, and a photograph is slow."""
    from PIL import UnidentifiedImageError  # here, for start-up

    data = read_bytes(path, limits.UNPACKED_BYTES)
    try:
        with _opened(data, _FORMATS) as image:
            return _encoded(_shrunk(image))
    except UnidentifiedImageError:
        raise BadInput(message("token.no_picture")) from None
    except DAMAGE:
        raise BadInput(message("token.damaged")) from None


@lru_cache(maxsize=64)
def token_pixels(token: str) -> bytes | None:
    """As RGBA, `TOKEN_SIDE` each way. None unless it is a token that the game has made."""
    if len(token) > limits.TOKEN_TEXT or not token.startswith(_PREFIX):
        return None
    try:
        with _opened(b64decode(token.removeprefix(_PREFIX), validate=True), ("WEBP",)) as image:
            fits = image.size == (TOKEN_SIDE, TOKEN_SIDE)
            return image.convert("RGBA").tobytes() if fits else None
    except DAMAGE:
        return None


@contextmanager
def _opened(data: bytes, formats: tuple[str, ...]) -> Iterator[Image]:
    """Only the header is read so far. Unlike a map, a picture that is cut short is refused."""
    from PIL import Image, ImageFile  # here, for start-up

    Image.MAX_IMAGE_PIXELS = None  # our own limit is lower, and its error gives the size
    lenient, ImageFile.LOAD_TRUNCATED_IMAGES = ImageFile.LOAD_TRUNCATED_IMAGES, False
    try:
        with catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=formats) as image:
            yield image
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES = lenient


def _shrunk(image: Image) -> Image:
    from PIL import ImageOps  # here, for start-up
    from PIL.Image import Resampling

    is_jpeg = image.format in ("JPEG", "MPO")
    most = limits.TOKEN_JPEG_MEGAPIXELS if is_jpeg else limits.TOKEN_MEGAPIXELS
    if image.width * image.height > most * 10**6:
        raise BadInput(message("token.huge", width=image.width, height=image.height, most=most))
    image.draft(None, (2 * TOKEN_SIDE, 2 * TOKEN_SIDE))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I;16"):  # Pillow would clip these greys to white, not scale them
        image = image.convert("I").point(lambda grey: grey / 257)
    image = image.convert("RGBA")
    if (drawn := image.getbbox()) is None:
        raise BadInput(message("token.blank"))
    size = (TOKEN_SIDE, TOKEN_SIDE)
    return ImageOps.fit(image.crop(drawn), size, Resampling.LANCZOS, centering=_FACE)


def _encoded(image: Image) -> str:
    """At the best quality that fits. No metadata is kept, such as where it was shot."""
    for quality in _QUALITIES:
        file = BytesIO()
        image.save(file, "WEBP", quality=quality, alpha_quality=quality)
        token = _PREFIX + b64encode(file.getvalue()).decode()
        if len(token) <= limits.TOKEN_TEXT:
            break
    return token
