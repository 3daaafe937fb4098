"""A tile layer's data, in any encoding, as global tile ids."""

import struct
import sys
import zlib
from array import array
from base64 import b64decode
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from msgspec import Struct

from game.files.io.error_location import quoted
from game.files.maps.tiled.attributes import choice, integer
from game.files.maps.tiled.budget import NUMBER, Budget, check_map_size
from game.model.message import BadInput, message

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

CELL_BYTES = 4
_BARE_FLAGS = {int.from_bytes([0, 0, 0, flags << 4], sys.byteorder) for flags in range(1, 16)}
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


class CellRect(Struct, frozen=True):
    """In squares."""

    left: int
    top: int
    width: int
    height: int


class LayerChunk(Struct, frozen=True):
    box: CellRect
    cells: bytes
    """Four little-endian bytes each, row by row."""

    def rows(self) -> Iterator[tuple[int, bytes]]:
        step = self.box.width * CELL_BYTES
        for row in range(self.box.height if step else 0):
            yield self.box.top + row, self.cells[row * step : (row + 1) * step]


def read_chunks(layer: Element, infinite: bool, budget: Budget) -> list[LayerChunk]:
    """A layer of a finite map is one chunk."""
    data = layer.find("data")
    if data is None:
        raise BadInput(message("tiled.lacks", element=layer.tag, key="data"))
    parts = [(chunk, chunk) for chunk in data.iterfind("chunk")]
    if not parts and (not infinite or len(data) or (data.text or "").strip()):
        parts = [(layer, data)]
    chunks = []
    for bounds, holder in parts:
        left, top = (integer(bounds, key, 0, least=-NUMBER) for key in "xy")
        box = CellRect(left, top, integer(bounds, "width"), integer(bounds, "height"))
        count = box.width * box.height
        budget.spend("unpacked", count * CELL_BYTES)
        cells = _decode(holder, data, count * CELL_BYTES)
        if len(cells) != count * CELL_BYTES:
            code = "tiled.too_many_cells" if len(cells) > count * CELL_BYTES else "tiled.few_cells"
            found = len(cells) // CELL_BYTES
            raise BadInput(message(code, found=found, width=box.width, height=box.height))
        chunks.append(LayerChunk(box, _without_bare_flags(cells)))
    return chunks


def bounding_box(chunks: Iterable[LayerChunk]) -> CellRect | None:
    """Of the tiles, if there are any."""
    xs: set[int] = set()
    ys: set[int] = set()
    for chunk in chunks:
        for y, row in chunk.rows():
            if end := len(row.rstrip(b"\0")):
                ends = (len(row) - len(row.lstrip(b"\0")), end - 1)
                xs.update(chunk.box.left + byte // CELL_BYTES for byte in ends)
                ys.add(y)
    if not xs:
        return None
    box = CellRect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
    check_map_size(box.width, box.height)
    return box


def crop(chunks: Iterable[LayerChunk], box: CellRect) -> tuple[int, ...]:
    """The cells inside `box`, row by row."""
    cells = bytearray(box.width * box.height * CELL_BYTES)
    for chunk in chunks:
        left = max(chunk.box.left, box.left)
        length = (min(chunk.box.left + chunk.box.width, box.left + box.width) - left) * CELL_BYTES
        skipped = (left - chunk.box.left) * CELL_BYTES
        for y, row in chunk.rows():
            if length > 0 and 0 <= y - box.top < box.height:
                start = ((y - box.top) * box.width + left - box.left) * CELL_BYTES
                cells[start : start + length] = row[skipped : skipped + length]
    return struct.unpack(f"<{box.width * box.height}I", cells)


def _without_bare_flags(cells: bytes) -> bytes:
    """An empty cell that has been flipped is still empty."""
    ids = array("I", cells)
    if _BARE_FLAGS.isdisjoint(ids):
        return cells
    return array("I", (0 if each in _BARE_FLAGS else each for each in ids)).tobytes()


def _decode(holder: Element, data: Element, size: int) -> bytes:
    text = (holder.text or "").strip()
    match choice(data, "encoding", ("", "csv", "base64")):
        case "base64":
            return _decompress(
                text, choice(data, "compression", ("", "zlib", "gzip", "zstd")), size
            )
        case "csv":
            return _pack_ids(text.removesuffix(",").split(",", size // CELL_BYTES) if text else [])
        case _:
            return _pack_ids(tile.get("gid") or "0" for tile in holder.iterfind("tile"))


def _pack_ids(numbers: Iterable[str]) -> bytes:
    cells = array("I")
    for text in numbers:
        try:
            cells.append(int(text))
        except (ValueError, OverflowError):
            first = text.strip().partition(",")[0]
            if "," not in text:
                cause = message("tiled.bad_cell", value=quoted(first), number=len(cells) + 1)
                raise BadInput(cause) from None
            cells.append(0)  # all that follows the last cell, left unsplit: one too many will do
    if sys.byteorder == "big":
        cells.byteswap()
    return cells.tobytes()


def _decompress(text: str, compression: str, size: int) -> bytes:
    """Unpacks at most one byte more than `size`, however much there is."""
    try:
        packed = b64decode(text)
        if not compression:
            return packed
        zstandard = compression == "zstd"
        unpacker = zstd.ZstdDecompressor() if zstandard else zlib.decompressobj(_ZLIB_OR_GZIP)
        cells = unpacker.decompress(packed, size + 1)
        if unpacker.eof or len(cells) > size:
            return cells
    except (ValueError, zlib.error, zstd.ZstdError):
        pass
    raise BadInput(message("tiled.bad_data", format=compression or "base64"))
