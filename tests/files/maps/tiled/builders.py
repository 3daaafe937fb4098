"""Small Tiled maps, written on the spot."""

import base64
import json
import struct
import zlib
from pathlib import Path

import pygame
import pytest

from game.files.maps import MAP_SUFFIXES, read_map
from game.model.message import BadInput
from game.text.say import explain

FIXTURES = Path(__file__).parents[3] / "fixtures" / "maps"
SAMPLES = sorted(
    path
    for path in FIXTURES.iterdir()
    if path.suffix in MAP_SUFFIXES and ".expected" not in path.suffixes
)
FIELD = f'<tileset firstgid="1" source="{FIXTURES / "tilesets" / "field.tsx"}"/>'
"""Its tiles 1 to 8 are `.:~*=#_^`."""
WALL = 6
ACROSS, DIAGONAL = 1 << 31, 1 << 29


def expected(sample):
    return json.loads(sample.with_suffix(".expected.json").read_bytes())


def tmx(folder, body, **attributes):
    """A map of 3 by 2 squares of 16 pixels, unless the attributes say otherwise."""
    given = {"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16} | attributes
    written = " ".join(f'{key}="{value}"' for key, value in given.items())
    path = folder / "made.tmx"
    path.write_text(f"<map {written}>{body}</map>", encoding="utf-8")
    return path


def tmj(folder, **keys):
    path = folder / "made.tmj"
    given = {"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16} | keys
    path.write_text(json.dumps(given), encoding="utf-8")
    return path


def layer(*rows, attributes=""):
    cells = ",".join(str(cell) for row in rows for cell in row)
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    return f'<layer name="Ground" {size} {attributes}><data encoding="csv">{cells}</data></layer>'


def objects(*each, attributes=""):
    return f'<objectgroup name="Things" {attributes}>{"".join(each)}</objectgroup>'


def image(path, *rows, scale=1):
    """An image with a pixel, or a block of them, for each colour."""
    surface = pygame.Surface((len(rows[0]) * scale, len(rows) * scale), pygame.SRCALPHA)
    for y, row in enumerate(rows):
        for x, colour in enumerate(row):
            surface.fill(colour, (x * scale, y * scale, scale, scale))
    pygame.image.save(surface, path)
    return path


def png_header(width, height):
    """A PNG that ends where its pixels would begin."""
    header = b"IHDR" + struct.pack(">II5B", width, height, 8, 6, 0, 0, 0)
    checksum = struct.pack(">I", zlib.crc32(header))
    return b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + checksum + b"\0\0\0\0IDAT"


def encoded(data):
    return base64.b64encode(data).decode()


def refusal(path):
    with pytest.raises(BadInput) as caught:
        read_map(path)
    return explain(caught.value)
